//go:build !unix

package host

// ownLike has nothing to do where a new file takes the permissions of its folder.
func ownLike(_, _ string) error { return nil }
