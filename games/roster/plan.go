package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// A plan is the best way found to read one table.
type plan struct {
	*survey
	trial trial
	sheet string
	// err is why the table cannot be read, if it turns out to be the right one.
	err error
}

// plan works out how to read a file, by trying each way on its first rows.
func (f *File) plan(game notation) (plan, error) {
	var plans []plan
	for _, sheet := range f.sheets {
		p, err := planSheet(sheet, game, f.options)
		if err != nil && len(f.sheets) == 1 {
			return p, err
		} else if err == nil {
			plans = append(plans, p)
		}
	}
	if len(plans) == 0 {
		return plan{}, errors.New("no sheet fits the flags given; choose one with --sheet")
	}
	if slices.ContainsFunc(plans, func(p plan) bool { return p.trial.valid > 1 && !p.isGuide() }) {
		plans = slices.DeleteFunc(plans, plan.isGuide)
	}
	best := slices.MaxFunc(plans, func(a, b plan) int {
		return cmp.Or(a.trial.valid-b.trial.valid, a.tidiness()-b.tidiness(), len(a.body)-len(b.body))
	})
	var rivals []string
	differ := false
	for _, p := range plans {
		if 10*p.trial.valid > len(p.body) {
			rivals = append(rivals, text.Quote(p.sheet))
			differ = differ || !p.sameAs(best)
		}
	}
	if len(rivals) > 1 && differ {
		return best, fmt.Errorf("there are entries in more than one sheet: %s; choose one with --sheet", strings.Join(rivals, ", "))
	}
	if best.err != nil && len(plans) > 1 {
		return best, fmt.Errorf("sheet %s: %w", text.Quote(best.sheet), best.err)
	}
	return best, best.err
}

// isGuide reports whether a sheet is named like instructions and has no more than an example's worth of entries.
func (p plan) isGuide() bool {
	return p.trial.valid <= 2 && among(squash(p.sheet), "readme instructions howto help about info notes rules cover example examples template")
}

// sameAs reports whether two sheets are copies of each other.
func (p plan) sameAs(other plan) bool {
	cells := func(t grid.Table) (all []string) {
		for row := range t.Rows {
			all = append(all, strings.Join(row.Cells, "\x00"))
		}
		return all
	}
	return p.survey == other.survey || slices.Equal(cells(p.table), cells(other.table))
}

// planSheet chooses among the ways to split a sheet into cells.
func planSheet(sheet grid.Sheet, game notation, options Options) (plan, error) {
	var best plan
	var failure error
	for _, table := range sheet.Tables {
		if best.survey != nil && best.decisive() && (table.Whole || table.Aligned) {
			continue
		}
		s, err := newSurvey(table, game, options)
		if err != nil {
			failure = err
			continue
		}
		if table.Aligned && !s.header.exists() {
			continue
		}
		p := plan{survey: s, sheet: sheet.Name}
		p.trial, p.err = s.findEntries()
		if p.trial.valid == 0 || len(s.header.series) == 0 {
			if turned, ok := p.transposed(); ok {
				p = turned
			}
		}
		if best.survey == nil || p.beats(best) {
			best = p
		}
	}
	if best.survey == nil {
		return best, failure
	}
	return best, nil
}

// decisive reports whether the header says where the entries are. No reading
// that ignores such a header may overrule it, however many entries it finds.
func (p plan) decisive() bool {
	if p.table.Aligned || p.header.Filled() < 2 {
		return false
	}
	return p.header.worded() && p.holdsNumbers(p.header.series[0]) || p.trial.valid > 0
}

func (p plan) beats(other plan) bool {
	if p.decisive() != other.decisive() {
		return p.decisive()
	}
	if other.err != nil && p.err == nil && 10*max(p.trial.valid, other.trial.valid) <= len(p.body) && p.table.Whole {
		return false // a table's complaint says more than a stray valid line
	}
	return cmp.Or(p.trial.valid-other.trial.valid, p.tidiness()-other.tidiness()) > 0
}

// tidiness ranks plans that find as many entries, by how well their table takes shape.
func (p plan) tidiness() int {
	switch {
	case p.header.exists() && !p.table.Whole:
		return 2 + p.header.Filled()
	case p.trial.valid > 0 && !p.table.Whole, p.trial.layout != nil && p.promise(p.trial) > 1, p.err != nil && !p.table.Whole:
		return 2
	case p.table.Whole:
		return 1
	}
	return 0
}

// transposed reads a table that has a row for each town and a column for each entrant.
func (p plan) transposed() (plan, bool) {
	count := p.game.columns()
	if count < 3 || count > 50 || p.table.Whole || p.options.Columns != "" || len(p.body) > count+5 {
		return p, false
	}
	table := p.table.Transposed()
	s, err := newSurvey(table, p.game, p.options)
	if err != nil || len(s.header.series) == 0 || len(s.header.series[0].members) != count {
		return p, false
	}
	// Ten players in rows and ten towns in rows look alike, but for the word.
	towns := isTown(cmp.Or(s.header.series[0].stem, squash(s.header.Cell(0))))
	if !towns && !s.header.worded() {
		return p, false
	}
	turned := plan{survey: s, sheet: p.sheet}
	turned.trial, turned.err = s.findEntries()
	return turned, turned.trial.valid > 0 && (towns || p.trial.valid == 0)
}
