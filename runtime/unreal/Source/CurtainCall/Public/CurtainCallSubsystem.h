// Runs a world's damage numbers. Each world has its own, so a change of level starts with none.
// It has never been compiled in Unreal.
#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineBaseTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "curtaincall_popups.hpp"

#include "CurtainCallSubsystem.generated.h"

class UCurtainCallPainter;

UCLASS()
class CURTAINCALL_API UCurtainCallSubsystem : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	// Broadcast on the game thread once a frame, after all actors have ticked. Call Drain from it.
	FSimpleMulticastDelegate OnGather;

	// Takes the two arrays of one FTextPop, and empties them. The caller holds that buffer's lock. Any thread may call it.
	// Target is any number that tells entities apart. With 0, hits on one place merge.
	template <typename PlaceArray, typename PackedArray>
	void Drain(PlaceArray& Places, PackedArray& Packed, uint64 Target = 0) const
	{
		for (int32 Index = 0; Index < FMath::Min(Places.Num(), Packed.Num()); ++Index)
		{
			PushPacked(FVector(Places[Index]), FVector4f(Packed[Index]), Target);
		}
		Places.Reset();
		Packed.Reset();
	}

	// Any thread may call these three. A whole hit can do what the buffer cannot: carry tags, words and whose it is.
	void PushPacked(const FVector& Place, const FVector4f& ValueStyleScaleOffset, uint64 Target = 0) const;
	void Push(const CcHit& Hit) const;
	CcTag Tag(const FString& Column, const FString& Value) const;

	// Call these from OnGather. Popups that follow need their targets' places, and spreading keeps off the other side's bodies.
	void SetTargets(TConstArrayView<CcTarget> Targets);
	void SetBodies(TConstArrayView<CcBody> Bodies);

	// Drops every popup, as for a level that is streamed into the same world.
	UFUNCTION(BlueprintCallable, Category = "Curtain Call")
	void Clear();

	virtual bool ShouldCreateSubsystem(UObject* Outer) const override;
	virtual void Initialize(FSubsystemCollectionBase& Collection) override;
	virtual void OnWorldBeginPlay(UWorld& World) override;
	virtual void Deinitialize() override;

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;

private:
	void AfterActorsTick(UWorld* World, ELevelTick TickType, float DeltaSeconds);
	bool FindCamera(CcCamera& Camera) const;
	void LoadIfChanged();

	UPROPERTY(Transient)
	TObjectPtr<UCurtainCallPainter> Painter;

	curtaincall::Popups Popups;
	// Whether the data could be loaded at the start. It never changes, so any thread may read it.
	bool bHasData = false;
	FString DataFolder;
	TArray<FDateTime> LoadedTimes;
	double NextLookAtData = 0;
	TUniquePtr<FArchive> Log;
};
