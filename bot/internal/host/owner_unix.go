//go:build unix

package host

import (
	"os"
	"syscall"
)

// ownLike gives path to the owner of model, if root made it. Otherwise a
// command run with sudo would leave files that the bot cannot open.
func ownLike(path, model string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	info, err := os.Stat(model)
	if err != nil {
		return err
	}
	owner := info.Sys().(*syscall.Stat_t)
	return os.Lchown(path, int(owner.Uid), int(owner.Gid))
}
