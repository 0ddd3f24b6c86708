// It has never been compiled in Unreal.

#include "CurtainCallSubsystem.h"

#include "Camera/PlayerCameraManager.h"
#include "CurtainCallPainter.h"
#include "Engine/GameViewportClient.h"
#include "Engine/LocalPlayer.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "HAL/FileManager.h"
#include "ImageCore.h"
#include "ImageUtils.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/App.h"
#include "Misc/CommandLine.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"
#include "SceneView.h"

IMPLEMENT_MODULE(FDefaultModuleImpl, CurtainCall)
DEFINE_LOG_CATEGORY(LogCurtainCall);

namespace
{
constexpr double SecondsBetweenLooksAtData = 0.25;

// Nothing that the runtime reports need stop the game.
bool Report(CcStatus Status)
{
	UE_CLOG(Status != CC_OK, LogCurtainCall, Warning, TEXT("%s"), UTF8_TO_TCHAR(cc_last_error()));
	return Status == CC_OK;
}

std::string_view TextOf(const TArray<uint8>& Bytes)
{
	return {reinterpret_cast<const char*>(Bytes.GetData()), static_cast<size_t>(Bytes.Num())};
}
}

bool UCurtainCallSubsystem::ShouldCreateSubsystem(UObject* Outer) const
{
	return FApp::CanEverRender() && Super::ShouldCreateSubsystem(Outer);
}

bool UCurtainCallSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}

void UCurtainCallSubsystem::Initialize(FSubsystemCollectionBase& Collection)
{
	Super::Initialize(Collection);
	DataFolder = IPluginManager::Get().FindPlugin(TEXT("CurtainCall"))->GetBaseDir() / TEXT("../../data");
	FPaths::CollapseRelativeDirectories(DataFolder);
	FParse::Value(FCommandLine::Get(), TEXT("CurtainCallData="), DataFolder);

	Painter = NewObject<UCurtainCallPainter>(this);
	LoadIfChanged();
	bHasData = Popups.is_loaded();
}

void UCurtainCallSubsystem::OnWorldBeginPlay(UWorld& World)
{
	Super::OnWorldBeginPlay(World);
	// By then the camera has moved, so popups do not trail it by a frame. Buffers are drained even if nothing is drawn.
	FWorldDelegates::OnWorldPostActorTick.AddUObject(this, &UCurtainCallSubsystem::AfterActorsTick);
	if (!bHasData || World.GetNetMode() == NM_DedicatedServer)
	{
		return;
	}
	// A world's clock starts from 0, so each world starts the log anew.
	if (FString LogPath; FParse::Value(FCommandLine::Get(), TEXT("CurtainCallLog="), LogPath))
	{
		Log.Reset(IFileManager::Get().CreateFileWriter(*LogPath, FILEWRITE_AllowRead));
		UE_CLOG(!Log, LogCurtainCall, Warning, TEXT("%s cannot be written."), *LogPath);
		Popups.set_logging(Log.IsValid());
	}
	Painter->Enter(World);
}

void UCurtainCallSubsystem::Deinitialize()
{
	FWorldDelegates::OnWorldPostActorTick.RemoveAll(this);
	Clear();
	Painter->Leave();
	Log.Reset();
	Super::Deinitialize();
}

void UCurtainCallSubsystem::PushPacked(const FVector& Place, const FVector4f& Packed, uint64 Target) const
{
	if (bHasData)
	{
		Report(Popups.push({Place.X, Place.Y, Place.Z}, {Packed.X, Packed.Y, Packed.Z, Packed.W}, Target));
	}
}

void UCurtainCallSubsystem::Push(const CcHit& Hit) const
{
	if (bHasData)
	{
		Report(Popups.push(Hit));
	}
}

CcTag UCurtainCallSubsystem::Tag(const FString& Column, const FString& Value) const
{
	return Popups.tag(TCHAR_TO_UTF8(*Column), TCHAR_TO_UTF8(*Value));
}

void UCurtainCallSubsystem::SetTargets(TConstArrayView<CcTarget> Targets)
{
	if (bHasData)
	{
		Report(Popups.set_targets(Targets.GetData(), Targets.Num()));
	}
}

void UCurtainCallSubsystem::SetBodies(TConstArrayView<CcBody> Bodies)
{
	if (bHasData)
	{
		Report(Popups.set_bodies(Bodies.GetData(), Bodies.Num()));
	}
}

void UCurtainCallSubsystem::Clear()
{
	if (bHasData)
	{
		Report(Popups.clear());
	}
}

void UCurtainCallSubsystem::AfterActorsTick(UWorld* World, ELevelTick, float)
{
	if (World != GetWorld())
	{
		return;
	}
#if !UE_BUILD_SHIPPING
	if (bHasData && FPlatformTime::Seconds() >= NextLookAtData)
	{
		NextLookAtData = FPlatformTime::Seconds() + SecondsBetweenLooksAtData;
		LoadIfChanged();
	}
#endif
	OnGather.Broadcast();

	CcCamera Camera{};
	if (!bHasData || !FindCamera(Camera))
	{
		// Nobody is watching, and the hits must not pile up.
		Clear();
		Painter->Hide();
		return;
	}
	CcDraw Draw{};
	Report(Popups.tick(World->GetTimeSeconds(), Camera, Draw));
	Painter->Paint(Draw, FVector(Camera.location[0], Camera.location[1], Camera.location[2]));
	if (Log && Draw.log_size > 0)
	{
		Log->Serialize(const_cast<char*>(Draw.log), Draw.log_size);
		Log->Flush();
	}
}

bool UCurtainCallSubsystem::FindCamera(CcCamera& Camera) const
{
	const ULocalPlayer* Player = GetWorld()->GetFirstLocalPlayerFromController();
	const APlayerController* Controller = Player ? Player->GetPlayerController(GetWorld()) : nullptr;
	FSceneViewProjectionData Projection;
	if (!Controller || !Controller->PlayerCameraManager || !Player->ViewportClient
		|| !Player->GetProjectionData(Player->ViewportClient->Viewport, Projection) || !Projection.IsPerspectiveProjection())
	{
		return false;
	}
	const FVector Location = Projection.ViewOrigin;
	const FRotator Rotation = Controller->PlayerCameraManager->GetCameraRotation();
	const FIntPoint Size = Projection.GetConstrainedViewRect().Size();
	// The projection has been through the aspect constraint, which the camera's own FOV has not.
	const double Fov = FMath::RadiansToDegrees(2 * FMath::Atan(1 / Projection.ProjectionMatrix.M[0][0]));
	Camera = {{Location.X, Location.Y, Location.Z}, {Rotation.Pitch, Rotation.Yaw, Rotation.Roll}, Fov,
		static_cast<uint32>(Size.X), static_cast<uint32>(Size.Y), nullptr, 0};
	return Size.GetMin() > 0;
}

// On an error the old data stays, until a file changes again.
void UCurtainCallSubsystem::LoadIfChanged()
{
	const FString Paths[] = {DataFolder / TEXT("popups.json"), DataFolder / TEXT("glyphs.json"), DataFolder / TEXT("glyphs.png"),
		DataFolder / TEXT("paints.png")};
	TArray<FDateTime> Times;
	for (const FString& Path : Paths)
	{
		Times.Add(IFileManager::Get().GetTimeStamp(*Path));
	}
	if (Times == LoadedTimes)
	{
		return;
	}
	LoadedTimes = Times;

	TArray<uint8> PopupsJson, GlyphsJson;
	FImage Distances, Paints;
	if (!FFileHelper::LoadFileToArray(PopupsJson, *Paths[0]) || !FFileHelper::LoadFileToArray(GlyphsJson, *Paths[1])
		|| !FImageUtils::LoadImage(*Paths[2], Distances) || !FImageUtils::LoadImage(*Paths[3], Paints))
	{
		UE_LOG(LogCurtainCall, Warning, TEXT("A file in %s is missing or damaged. Export the hand-off again."), *DataFolder);
	}
	else if (Report(Popups.load(TextOf(PopupsJson), TextOf(GlyphsJson))))
	{
		Painter->SetAtlas(Distances, Paints);
	}
}
