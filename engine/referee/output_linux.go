package referee

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// outputPipe is a pseudo-terminal where there is one to be had. C's printf and
// its like flush each line to a terminal but not to a pipe, and programs
// written for the original count on that.
func outputPipe() (ours, theirs *os.File, err error) {
	const flags = unix.O_RDWR | unix.O_NOCTTY | unix.O_CLOEXEC
	// Without O_NONBLOCK, closing our end would not interrupt a read.
	master, err := unix.Open("/dev/ptmx", flags|unix.O_NONBLOCK, 0)
	if err != nil {
		return os.Pipe()
	}
	var slave int
	number, err := unix.IoctlGetUint32(master, unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(master, unix.TIOCSPTLCK, 0)
	}
	if err == nil {
		slave, err = unix.Open("/dev/pts/"+strconv.Itoa(int(number)), flags, 0)
	}
	if err != nil {
		_ = unix.Close(master)
		return os.Pipe()
	}
	return os.NewFile(uintptr(master), "output"), os.NewFile(uintptr(slave), "output"), nil
}
