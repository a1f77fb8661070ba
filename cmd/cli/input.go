package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// inputFlags settle how entry files are read.
type inputFlags struct {
	roster.Options
	keep, decimal string
}

func (a *app) addInputFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&a.input.Strict, "strict", false, "make an invalid row an error")
	flags.StringVar(&a.input.Sheet, "sheet", "", "the worksheet to read, by `NAME` or number")
	flags.StringVar(&a.input.Columns, "columns", "", "the `COLUMNS` that hold an entry, by heading, letter or number, such as B-K")
	flags.StringVar(&a.input.NameColumn, "name-column", "", "the `COLUMN` that holds names, or none")
	flags.StringVar(&a.input.Encoding, "encoding", "", "the text's encoding, by `NAME`, such as shift_jis (default: worked out)")
	flags.StringVar(&a.input.Header, "header", "", "the header's `LINE`, or none (default: worked out)")
	addChoiceFlag(command, &a.input.decimal, "decimal", "the decimal mark, point or comma (default: worked out)", "point", "comma")
	addChoiceFlag(command, &a.input.keep, "keep", "all entries, or each person's last by timestamp, or their last-row (default all)", "all", "last", "last-row")
}

// openFile loads an entry file, or standard input for "-".
func (a *app) openFile(path string) (*roster.File, error) {
	options := a.input.Options
	options.Keep = map[string]roster.Keep{"last": roster.KeepLast, "last-row": roster.KeepLastRow}[a.input.keep]
	options.Decimal = map[string]byte{"point": '.', "comma": ','}[a.input.decimal]
	if path == "-" {
		return roster.Load("standard input", a.stdin, options)
	}
	return roster.Open(path, options)
}

// An input is an entry file that has been read.
type input[E any] struct {
	*roster.Roster[E]
	name   string
	sha256 func() string // worked out only for commands that record it
}

// load opens the game under the rule flags and reads entry files for it. The
// first file with a numbered header may resize the rules.
func (g bound[E]) load(a *app, paths ...string) (*games.Capabilities[E], []input[E], error) {
	if i := slices.Index(paths, "-"); i >= 0 && (a.rules.source == "-" || slices.Contains(paths[i+1:], "-")) {
		return nil, nil, misusef("standard input can be read only once")
	}
	game, choice, err := g.open(a)
	if err != nil {
		return nil, nil, err
	}
	files := make([]*roster.File, len(paths))
	for i, path := range paths {
		if files[i], err = a.openFile(path); err != nil {
			return nil, nil, err
		}
	}
	if game, err = g.resize(a, game, choice, files); err != nil {
		return nil, nil, err
	}
	inputs := make([]input[E], len(files))
	total := 0
	for i, file := range files {
		read, err := roster.Read(file, game)
		if err != nil {
			return nil, nil, fmt.Errorf("%w%s", err, whatFits(file, g))
		}
		if total += len(read.Entrants); total > limit.Entries {
			return nil, nil, fmt.Errorf("with %s, the files hold over %d entries, which is the limit", file.Name(), limit.Entries)
		}
		inputs[i] = input[E]{read, file.Name(), file.SHA256}
		a.note("%s", asFlags(read.Layout))
		for _, note := range read.Notes {
			a.warn("%s", asFlags(note))
		}
		a.warnRejected(file.Name(), read.Rejected)
	}
	return game, inputs, nil
}

// whatFits ends the error for a file with the rule set or the game that does read it, if one does.
func whatFits(file *roster.File, tried game) string {
	const worthTrying = 4 << 20 // bytes
	if file.Size() > worthTrying || file.NumberedColumns() > limit.Towns {
		return ""
	}
	if set, ok := tried.fittingRules(file); ok {
		return "\nIt does read with --rules " + set + " and no --set."
	}
	for _, other := range catalogue {
		if _, ok := other.fittingRules(file); ok {
			return "\nIt does read as a file of " + other.name() + " entries."
		}
	}
	return ""
}

// fittingRules returns the first rule set under which most of a file's rows are valid.
func (g bound[E]) fittingRules(file *roster.File) (set string, ok bool) {
	for _, set := range g.kind.RuleSets {
		if game, err := g.kind.Load(games.RuleChoice{Set: set}); err == nil {
			if read, err := roster.Read(file, game); err == nil && len(read.Entrants) > len(read.Rejected) {
				return set, true
			}
		}
	}
	return "", false
}

// resize has the rules follow the first numbered header, unless the user has set the size.
func (g bound[E]) resize(a *app, game *games.Capabilities[E], choice games.RuleChoice, files []*roster.File) (*games.Capabilities[E], error) {
	resizer := game.Resizer
	if resizer == nil {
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
	setting := resizer.Resize(columns)
	if slices.ContainsFunc(choice.Settings, func(s games.Setting) bool { return strings.EqualFold(s.Key, setting.Key) }) {
		return game, nil
	}
	choice.Settings = append(choice.Settings, setting)
	game, err := g.kind.Load(choice)
	if err != nil {
		return nil, fmt.Errorf("%s numbers %d columns: %w", file.Name(), columns, err)
	}
	a.warn("%s numbers %d columns, so %s is set to %s", file.Name(), columns, setting.Key, setting.Value)
	return game, nil
}

func (a *app) warnRejected(name string, rejected []roster.Rejection) {
	const shown = 10
	for _, r := range rejected[:min(shown, len(rejected))] {
		a.warn("%s: line %d skipped: %s", name, r.Line, asFlags(r.Reason))
	}
	if len(rejected) > shown {
		a.warn("%s: %s skipped in all; --json lists them", name, text.Count(len(rejected), "row", "rows"))
	}
}

// pool joins the entries of several files.
func pool[E any](inputs []input[E]) []E {
	var entries []E
	for _, in := range inputs {
		entries = append(entries, in.Entries()...)
	}
	return entries
}

// A rejection is an invalid row, as JSON shows it.
type rejection struct {
	File string `json:"file"`
	roster.Rejection
}

// rejections lists the invalid rows of several files. It is never nil.
func rejections[E any](inputs []input[E]) []rejection {
	list := []rejection{}
	for _, in := range inputs {
		for _, r := range in.Rejected {
			list = append(list, rejection{in.name, r})
		}
	}
	return list
}
