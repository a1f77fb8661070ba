package experiments

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// format is the version of experiment files and folders that this release writes.
const format = 1

// noSeed marks a file that leaves the seed open.
const noSeed = -1

// ours is the source of whatever names no other.
const ours = "ours"

// A heading holds the keys that are the same for every arm.
type heading struct {
	title, question, credit string
	game                    string
	runs                    int
	seed                    int64
}

func (h *heading) keys() []key {
	return []key{
		{"format", checkFormat},
		{"title", prose(&h.title)},
		{"question", prose(&h.question)},
		{"source", prose(&h.credit)},
		{"game", words(&h.game)},
		{"runs", whole(&h.runs, 1, limit.Runs)},
		{"seed", whole(&h.seed, 0, math.MaxInt64)},
	}
}

func checkFormat(v tomlfile.Value) error {
	var version int
	if err := whole(&version, 1, math.MaxInt32)(v); err != nil {
		return err
	}
	if version > format {
		return fmt.Errorf("is %d, but this contender reads up to %d; a newer one is needed", version, format)
	}
	return nil
}

// take stores the heading's pairs and returns the others.
func (h *heading) take(pairs []tomlfile.Pair) (others []tomlfile.Pair, err error) {
	*h = heading{credit: ours, runs: 10, seed: noSeed}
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

// parse reads all that can be read without opening the game, and finds that.
func (e *Experiment) parse(tables []tomlfile.Table, known []Game) (Game, error) {
	common, err := e.take(tables[0].Pairs)
	if err != nil {
		return nil, err
	}
	game, gameErr := findGame(e.game, known)
	var parameters []string
	if gameErr == nil {
		parameters = game.parameters()
	}
	// A slip in the key "game" is better reported as one, so the game's error comes last.
	if err := e.parseTables(common, tables[1:], parameters); err != nil {
		return nil, err
	}
	if e.game == "" {
		return nil, errors.New(`the file names no game; add a line such as game = "NAME" at its top`)
	}
	return game, cmp.Or(at(tables[0], "game", gameErr), at(tables[0], "runs", e.checkRuns(e.runs)))
}

func (e *Experiment) parseTables(common []tomlfile.Pair, tables []tomlfile.Table, parameters []string) (err error) {
	var armTables []tomlfile.Table
	for _, table := range tables {
		switch table.Name {
		case "arm":
			armTables = append(armTables, table)
		case "field":
			err = appendParsed(&e.fields, table, parseField)
		case "measure":
			err = appendParsed(&e.measures, table, parseMeasure)
		case "claim":
			err = appendParsed(&e.claims, table, parseClaim)
		case "chart":
			err = appendParsed(&e.charts, table, parseChart)
		case "sweep":
			err = errors.New("write [sweep], in single brackets")
		default:
			err = unknownTable(table.Name)
		}
		if err != nil {
			return tomlfile.At(table.Line, err)
		}
	}
	if err := e.expandArms(common, armTables); err != nil {
		return suggestParameter(err, parameters)
	}
	return cmp.Or(
		distinct(e.arms, func(a *arm) (string, int) { return a.name, a.line }),
		distinct(e.fields, func(f *field) (string, int) { return f.name, f.table.Line }),
		distinct(e.charts, func(c *chart) (string, int) { return c.name, c.table.Line }),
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

func (e *Experiment) checkRuns(runs int) error {
	what := "runs"
	if len(e.arms) > 1 {
		what = fmt.Sprintf("with %d arms, runs", len(e.arms))
	}
	return limit.Check(what, runs, 1, limit.Runs/len(e.arms))
}

// hashDesign leaves out comments, the order of keys, claims, charts and the
// number of runs, so that changing those does not waste finished runs. Folders
// depend on it: it must not change within a format.
func (e *Experiment) hashDesign() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "game %q\n", e.game)
	for _, a := range e.arms {
		hashPairs(hash, "arm "+strconv.Quote(a.name), a.pairs)
	}
	for _, m := range e.measures {
		hashPairs(hash, "measure", m.table.Pairs, "unit", "about")
	}
	for _, f := range e.fields {
		hashPairs(hash, fmt.Sprintf("field %x", sha256.Sum256(f.raw)), f.table.Pairs, "file")
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func hashPairs(w io.Writer, title string, pairs []tomlfile.Pair, ignored ...string) {
	fmt.Fprintln(w, title)
	for _, pair := range slices.SortedFunc(slices.Values(pairs), func(a, b tomlfile.Pair) int { return strings.Compare(a.Key, b.Key) }) {
		if !slices.Contains(ignored, pair.Key) {
			fmt.Fprintf(w, "%q %q\n", pair.Key, pair.String())
		}
	}
}
