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
func (e *File) Clone() *File {
	clone := *e
	clone.Arms, clone.Claims, clone.Charts = cloneEach(e.Arms), cloneEach(e.Claims), cloneEach(e.Charts)
	return &clone
}

func cloneEach[T any](items []*T) (clones []*T) {
	for _, item := range items {
		clones = append(clones, new(*item))
	}
	return clones
}

// Bind checks all that depends on the arms' columns, once those are filled in.
func (e *File) Bind() error {
	recorded := 0.0
	for _, a := range e.Arms {
		end, every := a.span()
		if recorded += float64(float64(end/every+2) * float64(len(a.Columns))); recorded > limit.Recorded {
			return a.At("record_every", fmt.Errorf("one run of every arm would record over %d numbers, the limit; raise record_every", limit.Recorded))
		}
	}
	for _, c := range e.Claims {
		if err := c.bind(e); err != nil {
			return err
		}
	}
	for _, c := range e.Charts {
		if err := c.bind(e); err != nil {
			return err
		}
	}
	return nil
}

// CheckRuns says why the arms cannot each have so many runs.
func (e *File) CheckRuns(runs int) error {
	what := "runs"
	if len(e.Arms) > 1 {
		what = fmt.Sprintf("with %d arms, runs", len(e.Arms))
	}
	return limit.Check(what, runs, 1, limit.Runs/len(e.Arms))
}

// Hash returns a hash of all in the file, its fields and its scripts that decides a run's result, but for the seed.
func (e *File) Hash() string { return e.design }

// hashDesign leaves out comments, the order of keys, claims, charts and the
// number of runs, so that changing those does not waste finished runs. Folders
// depend on it: it must not change within a format.
func (e *File) hashDesign() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "game %q\n", e.Game)
	for _, a := range e.Arms {
		hashPairs(hash, "arm "+strconv.Quote(a.Name), a.Pairs)
	}
	for _, m := range e.Measures {
		hashPairs(hash, "measure", m.Table.Pairs, "unit", "about")
	}
	for _, f := range e.Fields {
		hashPairs(hash, fmt.Sprintf("field %x", sha256.Sum256(f.Contents)), f.Table.Pairs, "file")
	}
	for _, script := range e.Scripts {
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
