package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/experiments"
	"github.com/contender/contender/internal/folder"
	"github.com/contender/contender/internal/safefile"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// A runOut is the --out of a command that always fills a folder: that folder,
// or a file to write besides a new one under runs.
type runOut string

func runExtensions() []string {
	extensions := []string{".csv", ".json", ".html"}
	for _, format := range plots.Formats() {
		extensions = append(extensions, "."+format)
	}
	return extensions
}

func (o *runOut) addFlag(command *cobra.Command) {
	addOutFlag(command, (*string)(o), "the `PATH` of the folder for the results (default: a new one under runs/), or of a "+
		strings.Join(runExtensions(), ", ")+" file to write besides that")
}

// extension returns the kind of file that o names, or "" for a folder. It knows
// the kinds that only other commands write too, so that check can refuse them.
func (o runOut) extension() string {
	extension := strings.ToLower(filepath.Ext(string(o)))
	known := slices.Contains(append(runExtensions(), ".md", ".txt", ".xlsx"), extension)
	if info, err := os.Stat(string(o)); !known || err == nil && info.IsDir() {
		return ""
	}
	return extension
}

// folder returns the folder that o names, if it names one.
func (o runOut) folder() string {
	if o.extension() != "" {
		return ""
	}
	return string(o)
}

// check refuses, before any work, a file that cannot or must not be written.
func (o runOut) check(a *app, inputs ...string) error {
	switch path := string(o); {
	case o.extension() == "":
		return nil
	case !slices.Contains(runExtensions(), o.extension()):
		return misusef("this command cannot write a %s file; give --out a folder, or one of %s", o.extension(), strings.Join(runExtensions(), ", "))
	case folder.Exists(path) && (folder.Exists(filepath.Join(filepath.Dir(path), "run.json")) || experiments.IsFolder(filepath.Dir(path))):
		return fmt.Errorf("%s belongs to another run; choose another --out", path)
	default:
		return a.checkOut(path, inputs...)
	}
}

// export writes the file that o names, if it names one, from a filled folder:
// a copy of its main table, the result as JSON, its report or its main chart.
func export[T any](a *app, o runOut, dir, table string, result T) error {
	switch o.extension() {
	case "":
		return nil
	case ".csv":
		file, err := os.Open(filepath.Join(dir, table))
		if err != nil {
			return err
		}
		defer file.Close()
		return writeFile(string(o), func(w io.Writer) error {
			_, err := io.Copy(w, file)
			return err
		})
	case ".json":
		return writeFile(string(o), func(w io.Writer) error { return text.WriteJSON(w, result) })
	}
	_, err := a.draw([]string{dir}, evolve.PlotOptions{Out: string(o), Workers: a.workers})
	return err
}

// writeFile writes a file whole, in a folder that it makes if need be.
func writeFile(path string, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, folder.Cause(err))
	}
	return safefile.Write(path, fill)
}
