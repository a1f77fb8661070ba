package spec

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// Format is the version of experiment files and folders that this release writes.
const Format = 1

// NoSeed marks a file that leaves the seed open.
const NoSeed = -1

// ours is the source of whatever names no other.
const ours = "ours"

// A Heading holds the keys that are the same for every arm.
type Heading struct {
	Title, Question, Source string
	Game                    string
	DefaultRuns             int
	DefaultSeed             int64
}

func (h *Heading) keys() []key {
	return []key{
		{"format", checkFormat},
		{"title", prose(&h.Title)},
		{"question", prose(&h.Question)},
		{"source", prose(&h.Source)},
		{"game", words(&h.Game)},
		{"runs", whole(&h.DefaultRuns, 1, limit.Runs)},
		{"seed", whole(&h.DefaultSeed, 0, math.MaxInt64)},
	}
}

func checkFormat(v tomlfile.Value) error {
	var version int
	if err := whole(&version, 1, math.MaxInt32)(v); err != nil {
		return err
	}
	if version > Format {
		return fmt.Errorf("is %d, but this program reads up to %d; a newer version is needed", version, Format)
	}
	return nil
}

// Take stores the heading's pairs and returns the others.
func (h *Heading) Take(pairs []tomlfile.Pair) (others []tomlfile.Pair, err error) {
	*h = Heading{Source: ours, DefaultRuns: 10, DefaultSeed: NoSeed}
	keys := h.keys()
	names := keyNames(keys)
	for _, pair := range pairs {
		if !slices.Contains(names, pair.Key) {
			others = append(others, pair)
		} else if err := fill([]tomlfile.Pair{pair}, keys); err != nil {
			return nil, err
		}
	}
	return others, nil
}

// Parse reads all that can be read without opening the game. Parameters gives a
// game's, to offer for a mistyped key.
func Parse(r io.Reader, parameters func(game string) []string, locate Locator) (file *File, err error) {
	file = new(File)
	if file.Text, err = tomlfile.ReadAll(r); err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(file.Text)) == 0 {
		return nil, errors.New(`the file is empty; it needs at least a line such as game = "NAME"`)
	}
	tables, err := tomlfile.Parse(file.Text)
	if err != nil {
		return nil, err
	}
	file.Top = tables[0]
	common, err := file.Take(file.Top.Pairs)
	if err != nil {
		return nil, err
	}
	// A slip in the key "game" is better reported as one, so the tables come first.
	if err := file.parseTables(common, tables[1:], parameters(file.Game)); err != nil {
		return nil, err
	}
	if file.Game == "" {
		return nil, errors.New(`the file names no game; add a line such as game = "NAME" at its top`)
	}
	for _, f := range file.Fields {
		if err := f.load(locate.Field); err != nil {
			return nil, err
		}
	}
	if err := file.loadScripts(locate); err != nil {
		return nil, err
	}
	for _, a := range file.Arms {
		if (a.Budget > 0) != (file.Arms[0].Budget > 0) {
			return nil, a.At("budget", errors.New("either every arm has a budget or none has, so that their histories share an axis"))
		}
	}
	file.design = file.hashDesign()
	return file, At(file.Top, "runs", file.CheckRuns(file.DefaultRuns))
}

func (file *File) parseTables(common []tomlfile.Pair, tables []tomlfile.Table, parameters []string) (err error) {
	var armTables []tomlfile.Table
	for _, table := range tables {
		switch table.Name {
		case "arm":
			armTables = append(armTables, table)
		case "field":
			err = appendParsed(&file.Fields, table, parseField)
		case "measure":
			err = appendParsed(&file.Measures, table, parseMeasure)
		case "claim":
			err = appendParsed(&file.Claims, table, parseClaim)
		case "chart":
			err = appendParsed(&file.Charts, table, parseChart)
		case "sweep":
			err = errors.New("write [sweep], in single brackets")
		default:
			err = unknownTable(table.Name)
		}
		if err != nil {
			return tomlfile.At(table.Line, err)
		}
	}
	if err := file.expandArms(common, armTables); err != nil {
		return suggestParameter(err, parameters)
	}
	return cmp.Or(
		distinct(file.Arms, func(a *Arm) (string, int) { return a.Name, a.line }),
		distinct(file.Fields, func(f *Field) (string, int) { return f.Name, f.Table.Line }),
		distinct(file.Charts, func(c *Chart) (string, int) { return c.Name, c.table.Line }),
	)
}

// listTables are the tables that a file may have many of.
var listTables = []string{"arm", "field", "measure", "claim", "chart"}

func unknownTable(name string) error {
	return text.Unknown("table", name, append([]string{"sweep", "set"}, listTables...))
}

func appendParsed[T any](list *[]*T, table tomlfile.Table, parse func(tomlfile.Table) (*T, error)) error {
	if len(*list) == limit.Measures {
		return fmt.Errorf("a file may have at most %d of [[%s]]", limit.Measures, table.Name)
	}
	item, err := parse(table)
	*list = append(*list, item)
	return err
}

func distinct[T any](items []T, describe func(T) (name string, line int)) error {
	lines := map[string]int{}
	for _, item := range items {
		name, line := describe(item)
		if first, taken := lines[name]; taken {
			return tomlfile.At(line, fmt.Errorf("the name %s is already used on line %d", text.Quote(name), first))
		}
		lines[name] = line
	}
	return nil
}
