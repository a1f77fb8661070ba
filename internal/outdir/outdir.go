// Package outdir decides whether a path may be written, claims and locks the
// folders that results are kept in, and writes files whole or not at all.
//
// Before its work, a command asks [CheckFile] about a file that the user named,
// or [Folder.Check] about a folder. The rules are the same for every command:
//
//   - No output replaces an input.
//   - No output takes the place of a file of a run, an experiment or a solved
//     mix, even one that is yet to be written.
//   - A file that the user named is otherwise replaced. A file in a folder that
//     the user named is replaced only if the same kind of output left it there.
//
// They hold through links and other spellings of a path. A refusal because of
// what is there matches [fs.ErrExist].
package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

type takenError struct{ error }

func (takenError) Is(target error) bool { return target == fs.ErrExist }

// Taken returns the error for a path that must not be written because of what is there.
func Taken(format string, args ...any) error { return takenError{fmt.Errorf(format, args...)} }

// CheckFile says why a file that the user named cannot or must not be written.
func CheckFile(path string, inputs ...fs.FileInfo) error {
	path = filepath.Clean(path)
	if err := checkFile(path, inputs, ""); err != nil {
		return err
	}
	return checkWritable(filepath.Dir(path))
}

// A Folder is a folder that a command means to fill.
type Folder struct {
	Path string
	Kind *Kind
	// Files names what will be written there, besides what Kind always has.
	Files  []string
	Inputs []fs.FileInfo
	// Replaces, if not nil, reports whether a file that is already there is from
	// an unfinished attempt at the same work, or is otherwise no loss.
	Replaces func(name string) bool
}

// Check says why the folder cannot or must not be filled. It leaves nothing behind.
func (f Folder) Check() error {
	if err := f.checkContents(); err != nil {
		return err
	}
	if isLocked(f.Path) {
		return inUse(f.Path)
	}
	return checkWritable(f.Path)
}

// Claim checks the folder, makes it, and keeps it locked until release is called.
// If start is not nil, it writes the first files in the folder that it is given,
// and a new folder appears only once it has them.
func (f Folder) Claim(start func(dir string) error) (release func(), err error) {
	if err := f.Check(); err != nil {
		return nil, err
	}
	dir := filepath.Clean(f.Path)
	isNew := !Exists(dir)
	if isNew && start != nil {
		if err := createWhole(dir, start); err == nil {
			return Lock(f.Path)
		} else if !Exists(dir) {
			return nil, cannotMake(f.Path, err)
		}
		// Another process made it first.
	}
	if err := MakeDir(dir); err != nil {
		return nil, err
	}
	unlock, err := Lock(f.Path)
	if err != nil {
		return nil, err
	}
	// Until it was locked, another process could have moved in.
	if err = f.checkContents(); err == nil && start != nil {
		err = start(dir)
	}
	if err != nil {
		unlock()
		return nil, err
	}
	return func() {
		// Work that failed before it wrote anything leaves no new folder. If that fails, it is only litter.
		if files, _ := os.ReadDir(dir); isNew && len(files) == 1 && files[0].Name() == lockFile {
			_ = os.Remove(filepath.Join(dir, lockFile))
			_ = os.Remove(dir)
		}
		unlock()
	}, nil
}

// Renew is Claim for a kind that is written again over itself. It first removes the
// earlier files, so that none is left among the new ones.
func (f Folder) Renew() (release func(), err error) {
	return f.Claim(func(dir string) error {
		for _, name := range f.Kind.files {
			if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return nil
	})
}

// createWhole fills a folder under another name and renames it.
func createWhole(dir string, fill func(dir string) error) error {
	staging := filepath.Join(filepath.Dir(dir), fmt.Sprintf(".%016x.new", rand.Uint64()))
	if err := os.MkdirAll(staging, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := fill(staging); errors.Unwrap(err) != nil {
		return errors.Unwrap(err) // without the staging folder's name
	} else if err != nil {
		return err
	}
	return rename(staging, dir)
}

func (f Folder) checkContents() error {
	dir := filepath.Clean(f.Path)
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return Taken("%s is a file, and these results need a folder", f.Path)
	}
	for _, kind := range protected {
		if kind != f.Kind && kind.IsAt(dir) && !f.Kind.IsAt(dir) {
			return Taken("%s holds %s, whose files these would replace; choose another folder", f.Path, kind.holds)
		}
	}
	// Every kind has a report, so its place stands for the folder's.
	if err := checkOwner(filepath.Join(dir, ReportFile), dir); err != nil {
		return err
	}
	for _, name := range slices.Concat(f.Kind.files, f.Files) {
		path := filepath.Join(dir, name)
		if err := checkFile(path, f.Inputs, dir); err != nil {
			return err
		}
		switch {
		case !Exists(path), f.Kind.earlier != nil && f.Kind.earlier(path):
		case f.Replaces != nil && (name != ReportFile || isOurs(path)) && f.Replaces(name):
		case f.Kind == Run && name == Run.marker:
			return Taken("%s already holds a run; resume it, or choose another folder", f.Path)
		default:
			return Taken("%s already holds %s, which would be replaced; choose another folder", f.Path, name)
		}
	}
	return nil
}

// checkFile applies the rules for any file. If own is not empty, it is the folder being filled.
func checkFile(path string, inputs []fs.FileInfo, own string) error {
	switch info, err := os.Stat(path); {
	case err != nil:
	case slices.ContainsFunc(inputs, func(input fs.FileInfo) bool { return os.SameFile(input, info) }):
		return Taken("%s is an input, which the results would replace; choose another name", path)
	case !info.Mode().IsRegular():
		return Taken("cannot write %s: it is not an ordinary file", path)
	}
	return checkOwner(path, own)
}

// checkOwner refuses a path that belongs to a protected folder other than own.
func checkOwner(path, own string) error {
	// A link counts both where it is and where it leads.
	for _, real := range []string{filepath.Join(resolve(filepath.Dir(path)), filepath.Base(path)), resolve(path)} {
		dir, name := filepath.Dir(real), filepath.Base(real)
		for ; ; dir, name = filepath.Dir(dir), filepath.Join(filepath.Base(dir), name) {
			for _, kind := range protected {
				switch {
				case !kind.Owns(name) || own != "" && Same(dir, own):
				case kind.IsAt(dir):
					return Taken("%s belongs to %s, in %s; choose another place", path, kind.holds, dir)
				case kind == Solution && !Run.IsAt(dir) && !Experiment.IsAt(dir) && isLocked(dir): // it has no marker until its search ends
					return inUse(dir)
				}
			}
			if filepath.Dir(dir) == dir {
				break
			}
		}
	}
	return nil
}

// checkWritable tries writing in a folder, or in the nearest above it that exists.
func checkWritable(dir string) error {
	dir = nearest(dir)
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, and these results need a folder", dir)
	}
	probe, err := os.CreateTemp(dir, partial)
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, cause(err))
	}
	defer os.Remove(probe.Name())
	return probe.Close()
}
