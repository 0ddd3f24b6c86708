// Lets a Custom node include /CurtainCall/popups.ush. This is a module of its own, since it must load before any shader.
// It has never been compiled in Unreal.

#include "Interfaces/IPluginManager.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"
#include "ShaderCore.h"

class FCurtainCallShadersModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		const FString Plugin = IPluginManager::Get().FindPlugin(TEXT("CurtainCall"))->GetBaseDir();
		AddShaderSourceDirectoryMapping(TEXT("/CurtainCall"), FPaths::ConvertRelativePathToFull(Plugin / TEXT("../shaders")));
	}
};

IMPLEMENT_MODULE(FCurtainCallShadersModule, CurtainCallShaders)
