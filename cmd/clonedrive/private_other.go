//go:build !windows

package main

import "os"

// createPrivate makes a file that only its owner can open. It fails if the file exists.
func createPrivate(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}
