package blotto

import (
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/kernel"
)

// leastTableRows is about how many rows it takes to repay the making of a table.
const leastTableRows = 200

var spareTables = sync.Pool{New: func() any { return new(kernel.Table) }}

// suitsTable reports whether a table can play so many rows and opponents, and would be quicker.
func (b *batch) suitsTable(rows, opponents int) bool {
	return rows >= leastTableRows && opponents >= kernel.CellLanes && b.Bits == 8 && b.orders == nil && b.game.towns() <= kernel.TableTowns
}

// playByTable plays the whole cells of opponents, from low to high-1, that every
// row meets. It returns their range, which is empty if the rows cannot go in one table.
func (b *batch) playByTable(low, high int, rows []games.Row[Entry], repeats float64, theirs []games.Outcome) (from, to int) {
	t := spareTables.Get().(*kernel.Table)
	defer spareTables.Put(t)
	t.Reset(&b.Field)
	from, to = low, high
	for i := range rows {
		row := &rows[i]
		b.game.admit(&row.Entry)
		from, to = (max(from, row.From)+kernel.CellLanes-1)&-kernel.CellLanes, min(to, row.To)&-kernel.CellLanes
		if from >= to || row.Entry.fractions != nil || !t.Add(row.Entry.soldiers) {
			return 0, 0
		}
	}
	for first := from; first < to; first += kernel.CellLanes {
		if records := t.Play(first); theirs != nil {
			for j, r := range &records {
				record(&theirs[first+j], int(r.Wins), int(r.Losses), len(rows), repeats)
			}
		}
	}
	for i, r := range t.Records {
		record(&rows[i].Total, int(r.Wins), int(r.Losses), to-from, repeats)
	}
	return from, to
}
