package load

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
)

// Rounds is [Files] for a forecast. So many of the paths, at their start, are past
// rounds. The rules follow the last of those, and a round of another size is carried over to them.
func Rounds[E any](l *Loader, kind games.Kind[E], rounds int, paths ...string) (*games.Capabilities[E], []File[E], error) {
	return readFiles(l, kind, ToSearch, rounds, paths)
}

// carryOver returns a round in this game's size, or nil if it is of that size already or cannot be read as numbers.
func carryOver[E any](l *Loader, file *roster.File, game *games.Capabilities[E]) *roster.Roster[E] {
	const mostTried, largestTried = 30, 4 << 20 // columns and bytes; more would hold an error back for seconds
	if game.Crowd.Carry == nil {
		return nil
	}
	counts := []int{game.Info.Columns}
	if numbered := file.NumberedColumns(); numbered > 0 {
		counts[0] = numbered
	} else if _, err := readEntries(l, file, game); err != nil && file.Size() <= largestTried {
		for count := mostTried; count > 1; count-- {
			counts = append(counts, count)
		}
	}
	for _, count := range counts {
		rows, err := readEntries(l, file, games.CapabilitiesOf[[]float64](numbers{games.Info{Name: game.Info.Name, Headings: game.Info.Headings, Columns: count}}))
		if err != nil || len(rows.Rejected) > len(rows.Entrants) {
			continue
		}
		entries, change := game.Crowd.Carry(rows.Entries())
		if len(entries) != len(rows.Entrants) {
			return nil
		}
		carried := &roster.Roster[E]{Rejected: rows.Rejected, Layout: rows.Layout, Notes: append(rows.Notes, fmt.Sprintf("%s: this round is carried over %s, and counts for less", file.Name(), change))}
		for i, row := range rows.Entrants {
			carried.Entrants = append(carried.Entrants, roster.Entrant[E]{Name: row.Name, Line: row.Line, Entry: entries[i]})
		}
		return carried
	}
	return nil
}

// numbers stands for a game of any size, so that its files can be read. It cannot be played.
type numbers struct{ info games.Info }

func (n numbers) Info() games.Info            { return n.info }
func (n numbers) Format(row []float64) string { return fmt.Sprint(row) }

func (numbers) Play(_, _ []float64, _ games.Seed) (none games.Outcome) {
	games.Fail(errors.ErrUnsupported)
	return none
}

func (n numbers) Parse(line string) (row []float64, err error) {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(",;/ \t[]()", r) }) {
		number, err := strconv.ParseFloat(word, 64)
		if err != nil || !(number >= 0 && number <= math.MaxInt32) {
			return nil, fmt.Errorf("number %d is not an amount", len(row)+1)
		}
		row = append(row, number)
	}
	if len(row) != n.info.Columns {
		return nil, fmt.Errorf("it has %d numbers, not %d", len(row), n.info.Columns)
	}
	return row, nil
}
