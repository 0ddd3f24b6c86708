// It has never been compiled in Unreal.

#include "CurtainCallTextures.h"

#include "Engine/Texture2D.h"
#include "ImageCore.h"
#include "RHITypes.h"
#include "TextureResource.h"

namespace
{
constexpr uint32 BytesPerTablePixel = 8;

void Fill(FTexture2DMipMap& Level, const void* Bytes, int64 Size)
{
	Level.BulkData.Lock(LOCK_READ_WRITE);
	FMemory::Memcpy(Level.BulkData.Realloc(Size), Bytes, Size);
	Level.BulkData.Unlock();
}

UTexture2D* Finish(UTexture2D* Texture, bool bIsSrgb, TextureFilter Filter)
{
	Texture->SRGB = bIsSrgb;
	Texture->Filter = Filter;
	Texture->AddressX = TA_Clamp;
	Texture->AddressY = TA_Clamp;
	Texture->NeverStream = true;
	Texture->UpdateResource();
	return Texture;
}
}

UTexture2D* CurtainCall::NewTable(const CcTable& Table)
{
	UTexture2D* Texture = UTexture2D::CreateTransient(Table.width, Table.height, PF_R16G16B16A16_UNORM);
	Fill(Texture->GetPlatformData()->Mips[0], Table.pixels, int64{BytesPerTablePixel} * Table.width * Table.height);
	return Finish(Texture, /*bIsSrgb*/ false, TF_Nearest);
}

UTexture2D* CurtainCall::NewPicture(const FImage& Picture, bool bIsSrgb, int32 LevelCount)
{
	// Keeping the picture's own gamma leaves its bytes as they are.
	FImage Level;
	Picture.CopyTo(Level, ERawImageFormat::BGRA8, Picture.GammaSpace);
	UTexture2D* Texture = UTexture2D::CreateTransient(Level.SizeX, Level.SizeY, PF_B8G8R8A8);
	auto& Levels = Texture->GetPlatformData()->Mips;
	Fill(Levels[0], Level.RawData.GetData(), Level.RawData.Num());
	while (Levels.Num() < LevelCount && Level.SizeX > 1 && Level.SizeY > 1)
	{
		FImage Half;
		Level.ResizeTo(Half, Level.SizeX / 2, Level.SizeY / 2, ERawImageFormat::BGRA8, Level.GammaSpace);
		Level = MoveTemp(Half);
		Levels.Add(new FTexture2DMipMap(Level.SizeX, Level.SizeY, 1));
		Fill(Levels.Last(), Level.RawData.GetData(), Level.RawData.Num());
	}
	return Finish(Texture, bIsSrgb, TF_Trilinear);
}

// The render thread reads later, when the next tick may have changed the table, so it is given a copy.
void CurtainCall::Upload(UTexture2D& Texture, const CcTable& Table, const CcRegion& Region)
{
	const uint32 Pitch = Region.width * BytesPerTablePixel;
	uint8* Copy = new uint8[size_t{Pitch} * Region.height];
	for (uint32 Row = 0; Row < Region.height; ++Row)
	{
		const size_t FirstPixel = size_t{Region.y + Row} * Table.width + Region.x;
		FMemory::Memcpy(Copy + size_t{Row} * Pitch, static_cast<const uint8*>(Table.pixels) + FirstPixel * BytesPerTablePixel, Pitch);
	}
	const auto Free = [](uint8* Bytes, const FUpdateTextureRegion2D* Regions)
	{
		delete[] Bytes;
		delete Regions;
	};
	const auto* Where = new FUpdateTextureRegion2D(Region.x, Region.y, 0, 0, Region.width, Region.height);
	Texture.UpdateTextureRegions(0, 1, Where, Pitch, BytesPerTablePixel, Copy, Free);
}
