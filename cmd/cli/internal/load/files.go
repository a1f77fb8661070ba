package load

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// inputFlags settle how entry files are read.
type inputFlags struct {
	roster.Options
	keep, decimal string
}

// AddTableFlags adds the flags that settle how any table is read.
func (l *Loader) AddTableFlags(command *cobra.Command) {
	flagvalue.Group(command, "Reading files", "keep deadline strict sheet columns name-column header encoding decimal")
	flags := command.Flags()
	flags.BoolVar(&l.input.Strict, "strict", false, "make an invalid row an error")
	flags.StringVar(&l.input.Sheet, "sheet", "", "the worksheet to read, by `NAME` or number")
	flags.StringVar(&l.input.Encoding, "encoding", "", "the text's encoding, by `NAME`, such as shift_jis (default: detected)")
	flagvalue.AddChoice(command, &l.input.decimal, "decimal", "the decimal mark, point or comma (default: detected)", "point", "comma")
}

// AddInputFlags adds those, and the flags that settle where a table's entries are.
func (l *Loader) AddInputFlags(command *cobra.Command) {
	l.AddTableFlags(command)
	flags := command.Flags()
	flags.StringVar(&l.input.Columns, "columns", "", "the `COLUMNS` that hold an entry, by heading, letter or number, such as B-K")
	flags.StringVar(&l.input.NameColumn, "name-column", "", "the `COLUMN` that holds names, or none")
	flags.StringVar(&l.input.Header, "header", "", "the header's `LINE`, or none (default: detected)")
	flags.StringVar(&l.input.Deadline, "deadline", "", "leave out entries with a timestamp after this `TIME`, such as '2026-03-04 17:00'")
	flagvalue.AddChoice(command, &l.input.keep, "keep", "which of a person's entries to keep: all, last (by timestamp) or last-row (default all)", "all", "last", "last-row")
}

// Strict reports whether a row that would be skipped is an error.
func (l *Loader) Strict() bool { return l.input.Strict }

// OpenFile loads an entry file, or standard input for "-".
func (l *Loader) OpenFile(path string) (*roster.File, error) {
	options := l.input.Options
	options.Workers = *l.workers
	options.Keep = map[string]roster.Keep{"last": roster.KeepLast, "last-row": roster.KeepLastRow}[l.input.keep]
	options.Decimal = map[string]byte{"point": '.', "comma": ','}[l.input.decimal]
	return parallel.Await(l.ctx, func() (*roster.File, error) {
		if path == "-" {
			return roster.Load("standard input", l.console.Stdin, options)
		}
		return roster.Open(path, options)
	})
}

// readEntries is [roster.Read], until the loader's context ends. The game is then asked nothing more.
func readEntries[E any](l *Loader, file *roster.File, game *games.Capabilities[E]) (*roster.Roster[E], error) {
	return parallel.Await(l.ctx, func() (*roster.Roster[E], error) { return roster.Read(file, game.WithContext(l.ctx)) })
}

// Sources identifies the files that a command reads: these, and any rules
// file. Standard input counts, as the shell may have opened a file for it.
func (l *Loader) Sources(paths ...string) []fs.FileInfo {
	var files []fs.FileInfo
	for _, path := range append([]string{l.rules.source}, paths...) {
		info, err := os.Stat(path)
		if stdin, ok := l.console.Stdin.(*os.File); ok && path == "-" {
			info, err = stdin.Stat()
		}
		if err == nil {
			files = append(files, info)
		}
	}
	return files
}

// A File is an entry file that has been read.
type File[E any] struct {
	*roster.Roster[E]
	Name   string
	SHA256 func() string // worked out only for commands that record it
	// Carried says that its entries are not the file's own, but made from those of a round of another size.
	Carried bool
}

// Files is [Game], and also reads entry files for the game. The first file with
// a numbered header may resize the rules.
func Files[E any](l *Loader, kind games.Kind[E], use Use, paths ...string) (*games.Capabilities[E], []File[E], error) {
	return readFiles(l, kind, use, 0, paths)
}

// openFiles opens a game and some files, and has the rules follow the files' size.
func openFiles[E any](l *Loader, kind games.Kind[E], use Use, rounds int, paths []string) (*games.Capabilities[E], []*roster.File, error) {
	if i := slices.Index(paths, "-"); i >= 0 && (l.rules.source == "-" || slices.Contains(paths[i+1:], "-")) {
		return nil, nil, console.Misusef("standard input can be read only once")
	}
	game, choice, err := openChosen(l, kind, use)
	if err != nil {
		return nil, nil, err
	}
	opened := make([]*roster.File, len(paths))
	for i, path := range paths {
		if opened[i], err = l.OpenFile(path); err != nil {
			return nil, nil, err
		}
	}
	// A forecast's own entries are for the contest to come, and the last round is most like that.
	sizing := slices.Concat(opened[rounds:], opened[max(rounds-1, 0):rounds])
	game, err = resize(l, kind, game, choice, sizing)
	return game, opened, err
}

func readFiles[E any](l *Loader, kind games.Kind[E], use Use, rounds int, paths []string) (*games.Capabilities[E], []File[E], error) {
	game, opened, err := openFiles(l, kind, use, rounds, paths)
	if err != nil {
		return nil, nil, err
	}
	files := make([]File[E], len(opened))
	total := 0
	for i, file := range opened {
		var read *roster.Roster[E]
		if i < rounds {
			read = carryOver(l, file, game)
		}
		carried := read != nil
		if !carried {
			read, err = readEntries(l, file, game)
		}
		if err != nil {
			return nil, nil, l.explain(err, file, KindOf(kind))
		}
		if total += len(read.Entrants); total > limit.Entries {
			return nil, nil, fmt.Errorf("with %s, the files hold over %d entries, which is the limit", file.Name(), limit.Entries)
		}
		files[i] = File[E]{read, file.Name(), file.SHA256, carried}
		tellHowRead(l, read)
		if err := l.Skip(file.Name(), read.Rejected); err != nil {
			return nil, nil, err
		}
	}
	return game, files, nil
}

func tellHowRead[E any](l *Loader, read *roster.Roster[E]) {
	l.console.Note("%s", read.Layout)
	for _, note := range read.Notes {
		l.console.Warn("%s", note)
	}
}

// explain adds what would fit to an error in reading a file's entries, if there is one.
func (l *Loader) explain(err error, file *roster.File, tried Kind) error {
	if err == nil || parallel.Stopped(l.ctx, err) {
		return err
	}
	return fmt.Errorf("%w%s", err, l.whatFits(file, tried))
}

// whatFits ends the error for a file with the rule set or the game that does read it, if one does.
func (l *Loader) whatFits(file *roster.File, tried Kind) string {
	const worthTrying = 4 << 20 // bytes; a larger file would hold the error back for seconds
	if file.Size() > worthTrying || file.NumberedColumns() > limit.Towns {
		return ""
	}
	fitting := func(kind Kind) int {
		return slices.IndexFunc(kind.RuleSets, func(set string) bool { return kind.reads(l, set, file) })
	}
	if i := fitting(tried); i >= 0 {
		return "\nIt does read with --rules " + tried.RuleSets[i] + " and no --set."
	}
	for _, other := range l.kinds {
		if other.Name != tried.Name && fitting(other) >= 0 {
			return "\nIt does read as a file of " + other.Name + " entries."
		}
	}
	return ""
}

// resize has the rules follow the first numbered header, unless the user has set the size or written a script.
func resize[E any](l *Loader, kind games.Kind[E], game *games.Capabilities[E], choice games.RuleChoice, files []*roster.File) (*games.Capabilities[E], error) {
	if game.Resizer == nil || choice.Script != (games.Script{}) {
		return game, nil
	}
	var file *roster.File
	columns := 0
	for i := 0; i < len(files) && columns == 0; i++ {
		file, columns = files[i], files[i].NumberedColumns()
	}
	if columns == 0 || columns == game.Info.Columns {
		return game, nil
	}
	setting := game.Resizer.Resize(columns)
	if slices.ContainsFunc(choice.Settings, func(s games.Setting) bool { return strings.EqualFold(s.Key, setting.Key) }) {
		return game, nil
	}
	choice.Settings = append(choice.Settings, setting)
	game, err := Open(l, kind, choice)
	if err != nil {
		return nil, fmt.Errorf("%s numbers %d columns: %w", file.Name(), columns, err)
	}
	l.console.Warn("%s numbers %d columns, so %s is set to %s", file.Name(), columns, setting.Key, setting.Value)
	return game, nil
}

// Pool joins the entries of several files.
func Pool[E any](files []File[E]) []E {
	var entries []E
	for _, file := range files {
		entries = append(entries, file.Entries()...)
	}
	return entries
}

// A Rejection is an invalid row, as JSON shows it.
type Rejection struct {
	File string `json:"file"`
	roster.Rejection
}

// Rejections lists the invalid rows of several files. It is never nil.
func Rejections[E any](files ...File[E]) []Rejection {
	list := []Rejection{}
	for _, file := range files {
		for _, r := range file.Rejected {
			list = append(list, Rejection{file.Name, r})
		}
	}
	return list
}

// Entries reads entries given on the command line.
func Entries[E any](game games.Game[E], notations []string) ([]E, error) {
	entries := make([]E, len(notations))
	for i, notation := range notations {
		var err error
		if entries[i], err = game.Parse(notation); err != nil {
			return nil, fmt.Errorf("%s is not a legal entry: %w", text.Quote(notation), err)
		}
	}
	return entries, nil
}
