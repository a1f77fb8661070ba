package script

import (
	"slices"

	"github.com/contender/contender/games/blotto/internal/script/compile"
	"github.com/contender/contender/games/blotto/internal/script/vector"
)

// A Field is opponents prepared for many matches. Many goroutines may use it at once.
type Field struct {
	program   *Program
	opponents []Entry
	// columns has each town's soldiers for all opponents. It is nil if the matches are not compiled.
	columns [][]float64
}

// Field keeps the slice of opponents. It needs [Program.HasPoints].
func (p *Program) Field(opponents []Entry) *Field {
	f := &Field{program: p, opponents: opponents}
	if p.fastPoints.one == nil || slices.ContainsFunc(opponents, func(e Entry) bool { return !p.shape.fits(e) }) {
		return f
	}
	for town := range p.shape.Towns {
		column := make([]float64, len(opponents))
		for i, opponent := range opponents {
			column[i] = opponent.at(town)
		}
		f.columns = append(f.columns, column)
	}
	return f
}

// Points sets mine[i] and theirs[i] to the two sides' points when me meets
// opponent from+i. The two slices have one length.
func (f *Field) Points(me Entry, from int, mine, theirs []float64) (err error) {
	p := f.program
	compiled := f.columns != nil && p.shape.fits(me)
	points := p.Points
	if compiled {
		points = p.interpretPoints
		if f.run(me, from, mine, theirs); !p.fastPoints.gaps {
			return nil
		}
	}
	for i := range mine {
		if !compiled || mine[i] == compile.Unsettled {
			if mine[i], err = points(me, f.opponents[from+i]); err != nil {
				return err
			}
		}
		if !compiled || theirs[i] == compile.Unsettled {
			if theirs[i], err = points(f.opponents[from+i], me); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *Field) run(me Entry, from int, mine, theirs []float64) {
	match := f.program.match()
	r := match.Borrow()
	defer match.Return(r)
	for town := range f.columns {
		r.Blocks[town].Fill(me.at(town))
	}
	for done := 0; done < len(mine); done += vector.Lanes {
		for town, column := range f.columns {
			copy(r.Blocks[len(f.columns)+town][:], column[from+done:])
		}
		match.Run(r)
		copy(mine[done:], match.Output(r, 0)[:])
		copy(theirs[done:], match.Output(r, 1)[:])
	}
}
