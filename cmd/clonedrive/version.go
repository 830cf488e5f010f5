package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  withUsage(exactly()),
		Run:   func(cmd *cobra.Command, _ []string) { cmd.Println("clonedrive", version()) },
	}
}

// release is set by deploy/release, when it links the binary.
var release string

// version is the tag or commit that the binary was built from, and the platform.
func version() string {
	stamp := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		stamp = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", cmp.Or(release, stamp), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
