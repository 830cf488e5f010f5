//go:build !linux

package referee

import "os"

func outputPipe() (ours, theirs *os.File, err error) { return os.Pipe() }
