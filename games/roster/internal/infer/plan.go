package infer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A Plan is the best way found to read one table.
type Plan struct {
	*sample
	candidate candidate
	sheet     string
	// err is why the table cannot be read, if it turns out to be the right one.
	err error
}

// ErrNoRows is the error for a file with no row that is meant as an entry.
var ErrNoRows = errors.New("there are no entries in it, only a header or notes")

// NewPlan works out how to read a file, by trying each way on its first rows.
func NewPlan(sheets []grid.Sheet, game *Game, options Options) (Plan, error) {
	var plans []Plan
	for _, sheet := range sheets {
		p, err := planSheet(sheet, game, options)
		if err != nil && len(sheets) == 1 {
			return p, err
		} else if err == nil {
			plans = append(plans, p)
		}
	}
	if len(plans) == 0 {
		return Plan{}, errors.New("no sheet fits the options given; choose one with Options.Sheet")
	}
	if slices.ContainsFunc(plans, func(p Plan) bool { return p.candidate.valid > 1 && !p.isGuide() }) {
		plans = slices.DeleteFunc(plans, Plan.isGuide)
	}
	best := slices.MaxFunc(plans, func(a, b Plan) int {
		return cmp.Or(a.candidate.valid-b.candidate.valid, a.tidiness()-b.tidiness(), len(a.body)-len(b.body))
	})
	var rivals []string
	differ := false
	for _, p := range plans {
		if 10*p.candidate.valid > len(p.body) {
			rivals = append(rivals, text.Quote(p.sheet))
			differ = differ || !p.sameAs(best)
		}
	}
	if len(rivals) > 1 && differ {
		return best, fmt.Errorf("there are entries in more than one sheet: %s; choose one with Options.Sheet", strings.Join(rivals, ", "))
	}
	if best.err != nil && len(plans) > 1 {
		return best, fmt.Errorf("sheet %s: %w", text.Quote(best.sheet), best.err)
	}
	if best.err == nil && (best.candidate.layout == nil || len(best.body) == 0) {
		return best, ErrNoRows
	}
	return best, best.err
}

// isGuide reports whether a sheet is named like instructions and has no more than an example's worth of entries.
func (p Plan) isGuide() bool {
	return p.candidate.valid <= 2 && celltext.Among(celltext.Squash(p.sheet), "readme instructions howto help about info notes rules cover example examples template")
}

// sameAs reports whether two sheets are copies of each other.
func (p Plan) sameAs(other Plan) bool {
	cells := func(t grid.Table) (all []string) {
		for row := range t.Rows {
			all = append(all, strings.Join(row.Cells, "\x00"))
		}
		return all
	}
	return p.sample == other.sample || slices.Equal(cells(p.table), cells(other.table))
}

// planSheet chooses among the ways to split a sheet into cells.
func planSheet(sheet grid.Sheet, game *Game, options Options) (Plan, error) {
	var best Plan
	var failure error
	for _, table := range sheet.Tables {
		if best.sample != nil && best.decisive() && (table.Whole || table.Aligned) {
			continue
		}
		s, err := newSample(table, game, options)
		if err != nil {
			failure = err
			continue
		}
		if s.isUnconfirmed() {
			continue
		}
		p := Plan{sample: s, sheet: sheet.Name}
		p.candidate, p.err = s.findEntries()
		if p.candidate.valid == 0 || len(p.header.series) == 0 {
			if turned, ok := p.transposed(); ok {
				p = turned
			}
		}
		if best.sample == nil || p.beats(best) {
			best = p
		}
	}
	if best.sample == nil {
		return best, failure
	}
	return best, nil
}

// decisive reports whether the header says where the entries are. No reading
// that ignores such a header may overrule it, however many entries it finds.
func (p Plan) decisive() bool {
	if p.table.Aligned || p.header.Filled() < 2 {
		return false
	}
	return p.header.worded() && p.holdsNumbers(p.header.series[0]) || p.candidate.valid > 0
}

// beats reports whether p is the likelier of two ways to split a sheet.
func (p Plan) beats(other Plan) bool {
	if p.decisive() != other.decisive() {
		return p.decisive()
	}
	if other.err != nil && p.err == nil && 10*max(p.candidate.valid, other.candidate.valid) <= len(p.body) && p.table.Whole {
		return false // a table's complaint says more than a stray valid line
	}
	return cmp.Or(p.candidate.valid-other.candidate.valid, p.tidiness()-other.tidiness()) > 0
}

// tidiness ranks plans that find as many entries, by how well their table takes shape.
func (p Plan) tidiness() int {
	switch {
	case p.header.exists() && !p.table.Whole:
		return 2 + p.header.Filled()
	case p.candidate.valid > 0 && !p.table.Whole, p.candidate.layout != nil && p.likelihood(p.candidate) > 1, p.err != nil && !p.table.Whole:
		return 2
	case p.table.Whole:
		return 1
	}
	return 0
}

// transposed reads a table that has a row for each number of an entry, and a column for each entrant.
func (p Plan) transposed() (Plan, bool) {
	count := p.game.Columns
	if count < 3 || count > 50 || p.table.Whole || p.options.Columns != "" || len(p.body) > count+5 {
		return p, false
	}
	table := p.table.Transposed()
	s, err := newSample(table, p.game, p.options)
	if err != nil || len(s.header.series) == 0 || len(s.header.series[0].members) != count {
		return p, false
	}
	// Numbered entrants and an entry's numbered parts look alike, but for the word.
	parts := p.game.isColumnWord(cmp.Or(s.header.series[0].stem, s.header.Cell(0)))
	if !parts && !s.header.worded() {
		return p, false
	}
	turned := Plan{sample: s, sheet: p.sheet}
	turned.candidate, turned.err = s.findEntries()
	return turned, turned.candidate.valid > 0 && (parts || p.candidate.valid == 0)
}

// ExpectedRows estimates how many entries a file of so many lines has.
func (p Plan) ExpectedRows(lines int) int {
	if p.candidate.valid == 0 {
		return 0
	}
	return min(lines*len(p.body)/(p.body[len(p.body)-1].Line-p.body[0].Line+1), limit.Entries)
}

// Where says where the entries are, as "in columns 2-11".
func (p Plan) Where() string { return p.candidate.describe() }

// LikelyCause says why most rows might be invalid.
func (p Plan) LikelyCause() string {
	counts := map[string]int{}
	for i := 0; i < len(p.full) && p.candidate.shape == numberCells; i++ {
		sum := addUp(&p.full[i], p.candidate.entry)
		total := strconv.FormatFloat(sum, 'g', 12, 64)
		if counts[total]++; 2*counts[total] > len(p.full) && sum > 0 {
			return "most rows add up to " + total + ", so the file is probably for other rules: see RuleChoice.Set and RuleChoice.Settings"
		}
	}
	return otherRules
}
