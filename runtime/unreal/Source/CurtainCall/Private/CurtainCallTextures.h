// Transient textures of the runtime's tables and of the atlas.
// It has never been compiled in Unreal.
#pragma once

#include "CoreMinimal.h"
#include "curtaincall_popups.h"

class UTexture2D;
struct FImage;

namespace CurtainCall
{
UTexture2D* NewTable(const CcTable& Table);
UTexture2D* NewPicture(const FImage& Picture, bool bIsSrgb, int32 LevelCount);
void Upload(UTexture2D& Texture, const CcTable& Table, const CcRegion& Region);
}
