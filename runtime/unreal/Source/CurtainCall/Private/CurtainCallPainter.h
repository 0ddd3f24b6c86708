// Keeps the material's textures up to date, and shows as many quads as a frame needs.
// It has never been compiled in Unreal.
#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "curtaincall_popups.h"

#include "CurtainCallPainter.generated.h"

DECLARE_LOG_CATEGORY_EXTERN(LogCurtainCall, Log, All);

class UMaterialInstanceDynamic;
class UProceduralMeshComponent;
class UTexture2D;
struct FImage;

UCLASS()
class UCurtainCallPainter : public UObject
{
	GENERATED_BODY()

public:
	void SetAtlas(const FImage& Distances, const FImage& Paints);
	void Enter(UWorld& World);
	void Leave();
	// It must be given every tick, since each tells only of its own changes.
	void Paint(const CcDraw& Draw, const FVector& Eye);
	void Hide() { ShowQuads(0); }

private:
	void SetTexture(FName Parameter, UTexture2D* Texture);
	void ShowQuads(uint32 Count);
	void AddSection(int32 Section);

	// By the names of the material's parameters.
	UPROPERTY(Transient)
	TMap<FName, TObjectPtr<UTexture2D>> Textures;
	UPROPERTY(Transient)
	TObjectPtr<UMaterialInstanceDynamic> Material;
	UPROPERTY(Transient)
	TObjectPtr<UProceduralMeshComponent> Mesh;
	// The runtime's is never 0.
	uint32 Revision = 0;
};
