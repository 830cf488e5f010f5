package editor

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"clonedrive/puzzles"
)

// A version stands for a file's content.
type version string

func versionOf(content []byte) version { return version(fmt.Sprintf("%.12x", sha256.Sum256(content))) }

func isBlank(content []byte) bool { return len(bytes.TrimSpace(content)) == 0 }

// A setFile is the absolute path of the one file that the editor may write. It need not exist yet.
type setFile string

// locate follows links, so that saving replaces the file and not a link to it.
func locate(path string) (setFile, error) {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, missing := os.Lstat(path); missing == nil {
			return "", fmt.Errorf("%s is a link to a file that does not exist", path)
		}
		if target, err = filepath.EvalSymlinks(filepath.Dir(path)); err != nil {
			return "", fmt.Errorf("cannot make %s: its folder does not exist", path)
		}
		target = filepath.Join(target, filepath.Base(path))
	}
	if err == nil {
		target, err = filepath.Abs(target)
	}
	return setFile(target), err
}

// read returns nothing for a file that does not exist.
func (f setFile) read() ([]byte, error) {
	info, err := os.Stat(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", f)
	}
	file, err := os.Open(string(f))
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(file, puzzles.MaxFileSize+1)) // The byte past the limit has the file refused.
	return content, errors.Join(err, file.Close())
}

// open returns a draft with no puzzle for a file that is missing or blank.
func (f setFile) open() (draft, version, error) {
	content, err := f.read()
	if err != nil || isBlank(content) {
		return draft{}, versionOf(content), err
	}
	d, err := draftOf(string(f), content)
	if err != nil {
		err = fmt.Errorf("%s cannot be opened until this is mended:\n%w", f, err)
	}
	return d, versionOf(content), err
}

// replace puts a whole new file in the old one's place, with its permissions, or else changes nothing.
func (f setFile) replace(content []byte) error {
	path, mode := string(f), fs.FileMode(0o666)
	old, missing := os.Stat(path)
	if missing == nil {
		mode = old.Mode().Perm()
	}
	if mode&0o200 == 0 { // Renaming would get round that.
		return fmt.Errorf("%s is read-only", f)
	}
	beside := filepath.Join(filepath.Dir(path), ".clonedrive-"+rand.Text())
	file, err := os.OpenFile(beside, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err == nil && missing == nil {
		err = file.Chmod(mode) // The umask may have taken some away.
	}
	err = cmp.Or(err, file.Sync(), file.Close())
	if err == nil {
		err = os.Rename(beside, path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(beside))
	}
	return nil
}
