package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// placeholder matches what a shell, systemd or Windows would fill in. Its groups are the name of a variable, in each way to write one.
var placeholder = regexp.MustCompile(`\$\$|%%|\$\{(\w+)\}|\$(?i:env:)?([A-Za-z_]\w*)|%([A-Za-z_][\w()]*)%|\$[{(]|^%[A-Za-z]\b|\{\{|` + "`")

// expand fills in a path's variables and its ~. What it cannot fill in it refuses, or a folder of that very name would be used.
func (c *config) expand(typed string) (string, error) {
	var problem error
	path := placeholder.ReplaceAllStringFunc(typed, func(found string) string {
		if found == "$$" || found == "%%" {
			return found[:1]
		}
		groups := placeholder.FindStringSubmatch(found)
		name := cmp.Or(groups[1:]...)
		value := os.Getenv(name)
		if name == "" {
			problem = cmp.Or(problem, errors.New("has a placeholder that only a shell could fill in; write ${NAME}, or the whole path"))
		} else if value == "" {
			problem = cmp.Or(problem, fmt.Errorf("names the variable %.20s, which is not set; set it, write the whole path, or double the %c to mean the sign itself", name, found[0]))
		}
		return value
	})
	if problem != nil {
		return "", problem
	}
	path, err := expandHome(path)
	if err != nil || path == typed {
		return path, err
	}
	// An earlier version took the text as it stood, and may have put the data there.
	literal := typed
	if !filepath.IsAbs(typed) {
		literal = filepath.Join(filepath.Dir(c.file), typed)
	}
	if _, err := os.Stat(literal); err == nil {
		return "", errors.New("is now filled in, but there is also a file or folder of that very name; move it to where the path leads")
	}
	return path, nil
}

func expandHome(path string) (string, error) {
	rest, ok := strings.CutPrefix(path, "~")
	if !ok {
		return path, nil
	}
	if rest != "" && !os.IsPathSeparator(rest[0]) {
		return "", errors.New("starts with ~, which is filled in only as ~/; write the whole path")
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("starts with ~, but %w; write the whole path", err)
	}
	return filepath.Join(home, rest), nil
}
