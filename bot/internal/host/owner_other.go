//go:build !unix

package host

import (
	"os"
	"os/user"
)

// ownLike has nothing to do where a new file takes the permissions of its folder.
func ownLike(_, _ string) error { return nil }

// otherDisk cannot tell, and need not: a drive that is unplugged leaves no folder behind.
func otherDisk(_, _ string) bool { return false }

// An account is whoever runs this process.
type account struct{}

func botUser(string) account { return account{} }

func (account) name() string {
	if known, err := user.Current(); err == nil {
		return known.Username
	}
	return "who runs this"
}

func (account) remedy(string) string {
	return "allow that user to modify it, under Properties and Security, or choose a folder of theirs"
}

func (account) mayWrite(path string) error {
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return file.Close()
}
