package main

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

// createPrivate makes a file that only its owner can open. It fails if the file exists.
// Windows ignores a file's mode, and would give it the permissions of its folder.
func createPrivate(path string) (*os.File, error) {
	owner, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	// This list inherits nothing (P), and allows (A) full access (FA) to one user.
	access, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + owner.User.Sid.String() + ")")
	if err != nil {
		return nil, err
	}
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	attributes := windows.SecurityAttributes{SecurityDescriptor: access}
	attributes.Length = uint32(unsafe.Sizeof(attributes))
	handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, &attributes, windows.CREATE_NEW, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}
