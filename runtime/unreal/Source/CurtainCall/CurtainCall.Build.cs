// It has never been compiled in Unreal.
using System.IO;
using UnrealBuildTool;

public class CurtainCall : ModuleRules
{
	public CurtainCall(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine" });
		PrivateDependencyModuleNames.AddRange(new[] { "ImageCore", "ProceduralMeshComponent", "Projects", "RHI" });

		string Runtime = Path.GetFullPath(Path.Combine(PluginDirectory, ".."));
		PublicIncludePaths.Add(Path.Combine(Runtime, "include"));

		bool bIsWindows = Target.Platform == UnrealTargetPlatform.Win64;
		string Library = Path.Combine(Runtime, "target", "release", bIsWindows ? "curtaincall_runtime.lib" : "libcurtaincall_runtime.a");
		if (!File.Exists(Library))
		{
			throw new BuildException("{0} is missing. In {1}, run: cargo rustc --release --crate-type staticlib", Library, Runtime);
		}
		PublicAdditionalLibraries.Add(Library);
		if (bIsWindows)
		{
			// Rust's standard library needs these.
			PublicSystemLibraries.AddRange(new[] { "ntdll.lib", "userenv.lib", "ws2_32.lib", "dbghelp.lib" });
		}

		RuntimeDependencies.Add(Path.GetFullPath(Path.Combine(Runtime, "..", "data")) + "/*", StagedFileType.UFS);
	}
}
