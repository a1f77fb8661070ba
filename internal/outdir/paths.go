package outdir

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Exists reports whether anything is at a path, even a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Same reports whether two paths lead to one file or folder.
func Same(a, b string) bool {
	infoA, errA := os.Stat(filepath.Clean(a))
	infoB, errB := os.Stat(filepath.Clean(b))
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Within reports whether a path is another, or lies in that folder. Neither need exist.
func Within(path, dir string) bool {
	relative, err := filepath.Rel(resolve(dir), resolve(path))
	return err == nil && filepath.IsLocal(relative)
}

// Extension returns the kind of file that a path names, in lower case, as "csv".
// It is "" for a folder that exists, whatever its name.
func Extension(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return ""
	}
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	return cmp.Or(map[string]string{"htm": "html", "markdown": "md"}[extension], extension)
}

// Unused returns a path under runs where nothing is: stem, or else stem-2 and so on.
func Unused(stem string) string {
	for n := 1; ; n++ {
		path := filepath.Join("runs", stem)
		if n > 1 {
			path = fmt.Sprintf("%s-%d", path, n)
		}
		if !Exists(path) {
			return path
		}
	}
}

// Fresh makes an empty folder at the path that Unused gives.
func Fresh(stem string) (string, error) {
	for {
		path := Unused(stem)
		if err := MakeDir(filepath.Dir(path)); err != nil {
			return "", err
		}
		if err := os.Mkdir(path, 0o777); err == nil {
			return path, nil
		} else if !errors.Is(err, fs.ErrExist) { // or else another process took it
			return "", cannotMake(path, err)
		}
	}
}

// Vacant reports whether a folder is absent, or holds only what locks, killed
// writes and the file browsers of macOS and Windows leave.
func Vacant(dir string) bool {
	files, _ := os.ReadDir(filepath.Clean(dir)) // whoever goes on to write there meets the same error
	for _, file := range files {
		if !matches(file.Name(), partial, lockFile, ".ds_store", "._*", "thumbs.db", "desktop.ini") {
			return false
		}
	}
	return true
}

// matches ignores case, as the usual file systems of macOS and Windows do. The patterns are in lower case.
func matches(name string, patterns ...string) bool {
	for _, pattern := range patterns {
		if ok, _ := filepath.Match(filepath.FromSlash(pattern), strings.ToLower(name)); ok {
			return true
		}
	}
	return false
}

// resolve returns a path's absolute spelling without links, as far as it exists.
func resolve(path string) string {
	if !filepath.IsAbs(path) {
		// filepath.Abs would take ".." from the shell's spelling of the working folder.
		if here, err := os.Getwd(); err == nil && filepath.VolumeName(path) == "" && !strings.HasPrefix(path, string(filepath.Separator)) {
			path = filepath.Join(resolve(here), path)
		} else if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
	}
	path = filepath.Clean(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	} else if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(resolve(filepath.Dir(path)), filepath.Base(path))
}

// nearest returns a path, or else the nearest above it where something is.
func nearest(path string) string {
	for path = filepath.Clean(path); !Exists(path) && filepath.Dir(path) != path; {
		path = filepath.Dir(path)
	}
	return path
}
