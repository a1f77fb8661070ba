package cli

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/evolve"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/publish"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// A folderOut is the --out of a command that always fills a folder: that folder,
// or a file to write besides a new one under runs.
type folderOut string

func runExtensions() []string {
	extensions := []string{".csv", ".json", ".html"}
	for _, format := range plots.Formats() {
		extensions = append(extensions, "."+format)
	}
	return extensions
}

func (o *folderOut) addFlag(command *cobra.Command) {
	addOutFlag(command, (*string)(o), "the `PATH` of the folder for the results (default: a new one under runs/), or of a "+
		strings.Join(runExtensions(), ", ")+" file to write besides that")
}

// extension returns the kind of file that o names, or "" for a folder. It knows
// the kinds that only other commands write too, so that check can refuse them.
func (o folderOut) extension() string {
	extension := "." + outdir.Extension(string(o))
	if !slices.Contains(append(runExtensions(), ".md", ".txt", ".xlsx"), extension) {
		return ""
	}
	return extension
}

// folder returns the folder that o names, if it names one.
func (o folderOut) folder() string {
	if o.extension() != "" {
		return ""
	}
	return string(o)
}

// check refuses, before any work, a folder or a file that cannot or must not be written.
func (o folderOut) check(a *app, folder outdir.Folder, inputs ...string) error {
	folder.Path, folder.Inputs = cmp.Or(o.folder(), outdir.Unused("new")), a.loader.Sources(inputs...)
	if o.extension() != "" {
		if !slices.Contains(runExtensions(), o.extension()) {
			return console.Misusef("this command cannot write a %s file; give --out a folder, or one of %s", o.extension(), strings.Join(runExtensions(), ", "))
		}
		if err := outdir.CheckFile(string(o), folder.Inputs...); err != nil {
			return err
		}
	}
	if err := folder.Check(); err != nil {
		return err
	}
	a.warnIfUnlockable(cmp.Or(o.folder(), filepath.Dir(folder.Path)))
	return nil
}

// warnIfUnlockable warns, before a folder is written, if nothing can keep a second process out of it.
func (a *app) warnIfUnlockable(dir string) {
	if warning := outdir.LockWarning(dir); warning != "" {
		a.Warn("%s", warning)
	}
}

// export writes the file that o names, if it names one, from a filled folder:
// a copy of its main table, the result as JSON, its report or its main chart.
func export[T any](a *app, o folderOut, dir, table string, result T) error {
	switch o.extension() {
	case "":
		return nil
	case ".csv":
		file, err := os.Open(filepath.Join(dir, table))
		if err != nil {
			return err
		}
		defer file.Close()
		return outdir.Save(string(o), func(w io.Writer) error {
			_, err := io.Copy(w, file)
			return err
		})
	case ".json":
		return outdir.Save(string(o), func(w io.Writer) error { return text.WriteJSON(w, result) })
	}
	_, err := a.draw([]string{dir}, evolve.PlotOptions{Out: string(o), Workers: a.workers})
	return err
}

// save writes the file that o names, if it names one: a main table, JSON, a report or its main chart.
func (o folderOut) save(writeTable, writeJSON func(io.Writer) error, report plots.Report, chart string, warnings *[]string) (err error) {
	switch o.extension() {
	case "":
	case ".csv":
		err = outdir.Save(string(o), writeTable)
	case ".json":
		err = outdir.Save(string(o), writeJSON)
	default:
		_, err = gallery.Request{Out: string(o), Main: chart, Warnings: warnings}.Save(report)
	}
	return err
}

// addPublishFlags adds the flags of a command that publishes standings.
func addPublishFlags(command *cobra.Command, out, title *string) {
	addOutFlag(command, out, "also write the results to `PATH`: a .csv, .json, .md, .txt, .xlsx or .html file, or a folder for all of them")
	command.Flags().StringVar(title, "title", "", "the `NAME` of the event, which heads its results")
}

func (a *app) sayTitle(title string) {
	if title != "" {
		a.Say("%s", title)
	}
}

// checkOut refuses, before any work, an --out that results cannot or must not be published to.
func (a *app) checkOut(out string, inputs ...string) error {
	if out == "" {
		return nil
	}
	return publish.Check(out, a.loader.Sources(inputs...)...)
}

// publish writes results to --out and says where.
func (a *app) publish(out string, results *publish.Results) error {
	paths, err := results.Write(out)
	if len(paths) > 0 {
		a.Note("wrote %s", strings.Join(paths, ", "))
		a.warnAll(results.Warnings(out))
	}
	return err
}
