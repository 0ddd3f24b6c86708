// It has never been compiled in Unreal.

#include "CurtainCallPainter.h"

#include "CurtainCallTextures.h"
#include "Engine/Texture2D.h"
#include "Materials/MaterialInstanceDynamic.h"
#include "ProceduralMeshComponent.h"

namespace
{
// The editor script builds it, and names its parameters.
const TCHAR* const MaterialPath = TEXT("/Game/CurtainCall/M_Popups.M_Popups");
constexpr int32 QuadsPerSection = 4096;
// A mesh's UVs are half floats, so a quad's number is split over two. The editor script has the same constant.
constexpr int32 QuadsPerRow = 1024;
constexpr int32 PaintLevels = 6;
// The material moves every vertex. Where they start only gives the mesh bounds around the eye, so that it is never culled.
constexpr double BoundsCm = 500;
}

void UCurtainCallPainter::SetAtlas(const FImage& Distances, const FImage& Paints)
{
	SetTexture(TEXT("Distances"), CurtainCall::NewPicture(Distances, /*bIsSrgb*/ false, 1));
	SetTexture(TEXT("Paints"), CurtainCall::NewPicture(Paints, /*bIsSrgb*/ true, PaintLevels));
}

void UCurtainCallPainter::Enter(UWorld& World)
{
	UMaterialInterface* Built = LoadObject<UMaterialInterface>(nullptr, MaterialPath);
	if (!Built)
	{
		UE_LOG(LogCurtainCall, Warning, TEXT("%s is missing. Push the hand-off with its editor script."), MaterialPath);
		return;
	}
	Material = UMaterialInstanceDynamic::Create(Built, this);
	for (const auto& Entry : Textures)
	{
		Material->SetTextureParameterValue(Entry.Key, Entry.Value);
	}
	Mesh = NewObject<UProceduralMeshComponent>(this);
	Mesh->SetCollisionEnabled(ECollisionEnabled::NoCollision);
	Mesh->SetCastShadow(false);
	Mesh->bVisibleInRayTracing = false;
	Mesh->RegisterComponentWithWorld(&World);
}

void UCurtainCallPainter::Leave()
{
	if (Mesh)
	{
		Mesh->DestroyComponent();
		Mesh = nullptr;
	}
}

void UCurtainCallPainter::Paint(const CcDraw& Draw, const FVector& Eye)
{
	if (!Mesh || Draw.revision == 0)
	{
		return;
	}
	if (Revision == 0)
	{
		SetTexture(TEXT("FrameTable"), CurtainCall::NewTable(Draw.frame));
		SetTexture(TEXT("Records"), CurtainCall::NewTable(Draw.records));
	}
	if (Revision != Draw.revision)
	{
		SetTexture(TEXT("Looks"), CurtainCall::NewTable(Draw.looks));
		SetTexture(TEXT("Glyphs"), CurtainCall::NewTable(Draw.glyphs));
		SetTexture(TEXT("Phrases"), CurtainCall::NewTable(Draw.phrases));
		Revision = Draw.revision;
	}
	CurtainCall::Upload(*Textures[TEXT("FrameTable")], Draw.frame, {0, 0, Draw.frame.width, Draw.frame.height});
	for (size_t Index = 0; Index < Draw.changed_count; ++Index)
	{
		CurtainCall::Upload(*Textures[TEXT("Records")], Draw.records, Draw.changed[Index]);
	}
	Material->SetScalarParameterValue(TEXT("BehindGeometry"), static_cast<float>(Draw.is_behind_geometry));
	Mesh->SetWorldLocation(Eye);
	ShowQuads(Draw.quad_count);
}

void UCurtainCallPainter::SetTexture(FName Parameter, UTexture2D* Texture)
{
	Textures.Add(Parameter, Texture);
	if (Material)
	{
		Material->SetTextureParameterValue(Parameter, Texture);
	}
}

// The shader collapses the rest of the last section.
void UCurtainCallPainter::ShowQuads(uint32 Count)
{
	if (!Mesh)
	{
		return;
	}
	const int32 Needed = static_cast<int32>(FMath::DivideAndRoundUp<int64>(Count, QuadsPerSection));
	while (Mesh->GetNumSections() < Needed)
	{
		AddSection(Mesh->GetNumSections());
	}
	for (int32 Section = 0; Section < Mesh->GetNumSections(); ++Section)
	{
		if (Mesh->IsMeshSectionVisible(Section) != (Section < Needed))
		{
			Mesh->SetMeshSectionVisible(Section, Section < Needed);
		}
	}
}

void UCurtainCallPainter::AddSection(int32 Section)
{
	TArray<FVector> Places;
	TArray<FVector2D> Corners, Numbers;
	TArray<int32> Triangles;
	for (int32 Quad = Section * QuadsPerSection; Quad < (Section + 1) * QuadsPerSection; ++Quad)
	{
		for (const int32 Corner : {0, 1, 2, 1, 3, 2})
		{
			Triangles.Add(Places.Num() + Corner);
		}
		for (int32 Corner = 0; Corner < 4; ++Corner)
		{
			Places.Add(FVector(Quad % 2 == 0 ? -BoundsCm : BoundsCm));
			Corners.Emplace(Corner % 2, Corner / 2);
			Numbers.Emplace(Quad % QuadsPerRow, Quad / QuadsPerRow);
		}
	}
	Mesh->CreateMeshSection(Section, Places, Triangles, {}, Corners, Numbers, {}, {}, {}, {}, /*bCreateCollision*/ false);
	Mesh->SetMaterial(Section, Material);
}
