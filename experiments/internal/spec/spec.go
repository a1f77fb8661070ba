// Package spec reads an experiment file: its arms, fields, measures, claims and
// charts. Every error has the line that causes it.
//
// A file is read in two steps. [Parse] needs no game. Package runner then opens
// the game, fills in each [Arm] of a [File.Clone], and calls [File.Bind] to check
// the claims and charts against the columns that the arms turn out to have.
package spec

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/tomlfile"
)

// A File is an experiment file that has been read.
type File struct {
	Heading
	Text []byte
	Top  tomlfile.Table // the keys before any [table]

	Arms      []*Arm
	SweptKeys []string
	Scripts   []games.Script // those that arms name, in order
	Fields    []*Field
	Measures  []*Measure
	Claims    []*Claim
	Charts    []*Chart

	// ByLead is set for a stored folder whose reply, setbacks and circles measures go by who
	// leads in a match, even if the game ranks by a side's own points. Its new runs must agree.
	ByLead bool

	design string
}

// Clone returns a copy in which what depends on the game can be filled in.
func (file *File) Clone() *File {
	clone := *file
	clone.Arms, clone.Claims, clone.Charts = cloneEach(file.Arms), cloneEach(file.Claims), cloneEach(file.Charts)
	return &clone
}

func cloneEach[T any](items []*T) (clones []*T) {
	for _, item := range items {
		clones = append(clones, new(*item))
	}
	return clones
}

// Bind checks all that depends on the arms' columns, once those are filled in.
func (file *File) Bind() error {
	recorded := 0.0
	for _, a := range file.Arms {
		end, every := a.span()
		if recorded += float64(float64(end/every+2) * float64(len(a.Columns))); recorded > limit.Recorded {
			return a.At("record_every", fmt.Errorf("one run of every arm would record over %d numbers, the limit; raise record_every", limit.Recorded))
		}
	}
	for _, c := range file.Claims {
		if err := c.bind(file); err != nil {
			return err
		}
	}
	for _, c := range file.Charts {
		if err := c.bind(file); err != nil {
			return err
		}
	}
	return nil
}

// CheckRuns says why the arms cannot each have so many runs.
func (file *File) CheckRuns(runs int) error {
	what := "runs"
	if len(file.Arms) > 1 {
		what = fmt.Sprintf("with %d arms, runs", len(file.Arms))
	}
	return limit.Check(what, runs, 1, limit.Runs/len(file.Arms))
}

// Hash returns a hash of all in the file, its fields and its scripts that decides a run's result, but for the seed.
func (file *File) Hash() string { return file.design }

// hashDesign leaves out comments, the order of keys, claims, charts and the
// number of runs, so that changing those does not waste finished runs. Folders
// depend on it: it must not change within a format.
func (file *File) hashDesign() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "game %q\n", file.Game)
	for _, a := range file.Arms {
		hashPairs(hash, "arm "+strconv.Quote(a.Name), a.Pairs)
	}
	for _, m := range file.Measures {
		hashPairs(hash, "measure", m.Table.Pairs, "unit", "about")
	}
	for _, f := range file.Fields {
		hashPairs(hash, fmt.Sprintf("field %x", sha256.Sum256(f.Contents)), f.Table.Pairs, "file")
	}
	for _, script := range file.Scripts {
		fmt.Fprintf(hash, "script %q\n", script.Text)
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
