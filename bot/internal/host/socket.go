package host

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
)

// A running bot keeps a folder beside its database, for its owner alone:
//
//	clonedrive.db.run/socket
//	clonedrive.db.run/snapshot-123   one for each open connection
//
// The folder's mode guards the socket from its first moment, which a mode set
// on the socket itself could not.
const (
	runSuffix      = ".run"
	socketName     = "socket"
	snapshotPrefix = "snapshot-"
)

// maxSocketPath is what fits in a socket's address on macOS, which has the least room.
const maxSocketPath = 103

// resolve follows links, so that all names of a database lead to the same place.
func resolve(database string) string {
	if target, err := filepath.EvalSymlinks(database); err == nil {
		return target
	}
	return database
}

func runFolder(database string) string { return resolve(database) + runSuffix }

// removeRunFolder removes only what a bot puts there, and fails if there is more.
func removeRunFolder(folder string) error {
	if info, err := os.Lstat(folder); err != nil || !info.IsDir() {
		return nil //nolint:nilerr // no folder of ours
	}
	entries, _ := os.ReadDir(folder) // What stays makes the last removal fail.
	for _, e := range entries {
		if e.Name() == socketName || strings.HasPrefix(e.Name(), snapshotPrefix) {
			_ = os.Remove(filepath.Join(folder, e.Name()))
		}
	}
	return os.Remove(folder)
}

// listen replaces whatever a killed bot left. The caller holds the database's
// lock, so no other bot can be using the folder.
func listen(folder string) (net.Listener, error) {
	if err := removeRunFolder(folder); err != nil {
		return nil, err
	}
	if err := os.Mkdir(folder, 0o700); err != nil {
		return nil, err
	}
	l, err := atSocket(folder, func(address string) (*net.UnixListener, error) {
		return net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: address})
	})
	if err != nil {
		_ = removeRunFolder(folder)
		return nil, err
	}
	l.SetUnlinkOnClose(false) // Its address may have been a link that is gone.
	// The folder is guard enough where a socket has no mode.
	_ = os.Chmod(filepath.Join(folder, socketName), 0o600)
	return l, nil
}

func dial(ctx context.Context, folder string) (net.Conn, error) {
	return atSocket(folder, func(address string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", address)
	})
}

// atSocket calls use with an address of the folder's socket. A path that is too
// long for one is reached through a link that lasts as long as the call.
func atSocket[T any](folder string, use func(address string) (T, error)) (none T, err error) {
	// An absolute path also cannot start with the @ of Linux's abstract sockets, which have no owner.
	if folder, err = filepath.Abs(folder); err != nil {
		return none, err
	}
	if address := filepath.Join(folder, socketName); len(address) <= maxSocketPath {
		return use(address)
	}
	for _, temp := range []string{os.TempDir(), "/tmp"} {
		short, err := os.MkdirTemp(temp, "clonedrive")
		if err != nil {
			continue
		}
		defer os.RemoveAll(short) //nolint:errcheck // holds only the link
		link := filepath.Join(short, "run")
		if address := filepath.Join(link, socketName); len(address) <= maxSocketPath && os.Symlink(folder, link) == nil {
			return use(address)
		}
	}
	return none, errors.New("the database's path is too long for a socket; move it to a shorter one")
}
