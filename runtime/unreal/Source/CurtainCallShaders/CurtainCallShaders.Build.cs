// It has never been compiled in Unreal.
using UnrealBuildTool;

public class CurtainCallShaders : ModuleRules
{
	public CurtainCallShaders(ReadOnlyTargetRules Target) : base(Target)
	{
		PrivateDependencyModuleNames.AddRange(new[] { "Core", "Projects", "RenderCore" });
	}
}
