//go:build unix

package host

import (
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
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

// otherDisk reports whether two paths are known to be on different file systems.
func otherDisk(a, b string) bool {
	var first, second syscall.Stat_t
	return syscall.Stat(a, &first) == nil && syscall.Stat(b, &second) == nil && first.Dev != second.Dev
}

// An account is a user's id.
type account int

// botUser is whoever asks, unless that is root. Root is taken to ask for the owner of the database, or else of its folder.
func botUser(database string) account {
	var owned syscall.Stat_t
	if os.Geteuid() == 0 && (syscall.Stat(database, &owned) == nil || syscall.Stat(filepath.Dir(database), &owned) == nil) {
		return account(owned.Uid)
	}
	return account(os.Geteuid())
}

func (u account) name() string {
	if known, err := user.LookupId(strconv.Itoa(int(u))); err == nil {
		return known.Username
	}
	return strconv.Itoa(int(u))
}

func (u account) remedy(path string) string {
	return fmt.Sprintf("as root, run `chown -R %s %s && chmod -R u+rwX %[2]s`, or choose a folder of that user's", u.name(), path)
}

// mayWrite asks the system about this process's own user, and goes by the mode for another.
func (u account) mayWrite(path string) error {
	if int(u) == os.Geteuid() {
		return unix.Access(path, unix.R_OK|unix.W_OK)
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	need, owned := fs.FileMode(0o6), info.Sys().(*syscall.Stat_t)
	if info.IsDir() {
		need = 0o7
	}
	switch {
	case account(owned.Uid) == u:
		need <<= 6
	case u.isIn(owned.Gid):
		need <<= 3
	}
	if info.Mode()&need != need {
		return fs.ErrPermission
	}
	return nil
}

func (u account) isIn(group uint32) bool {
	known, err := user.LookupId(strconv.Itoa(int(u)))
	if err != nil {
		return group == uint32(u) // A container's user has a group of the same number.
	}
	groups, _ := known.GroupIds()
	return slices.Contains(groups, strconv.Itoa(int(group)))
}
