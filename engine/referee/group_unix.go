//go:build unix

package referee

import (
	"os/exec"
	"syscall"
)

// startGroup starts cmd in a session of its own. That makes it and its
// children one process group, and keeps them from opening our terminal.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// The kill fails if the group has already gone.
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, nil
}
