package infer

import (
	"context"

	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
)

// Pieces cuts the table for [Plan.ScanPieces], into pieces of about so many bytes. It returns nil
// if there would be only one, if few of their lines are entries, or if names are on lines of their own.
func (p Plan) Pieces(size int) []grid.Piece {
	if p.table.Pieces == nil {
		return nil
	}
	pieces := p.table.Pieces(size)
	if len(pieces) < 2 {
		return nil
	}
	last := pieces[len(pieces)-1]
	if lines := last.Line - 1 + last.Lines; lines > 2*p.ExpectedRows(lines) || p.findNamesAbove() != nil {
		return nil
	}
	return pieces
}

// ScanPieces is [Plan.Scan] on several workers. open gives each piece a game and an accept of its own.
//
// A piece is scanned as if the rows before it had an entry, and had left the columns in their
// order. If they did not, or anything goes wrong, ScanPieces returns nil, and it takes Scan to tell.
func (p Plan) ScanPieces(pieces []grid.Piece, workers int, senders bool, open func(piece int) (*Game, func(Record))) *Scan {
	others, err := p.findOtherColumns(p.candidate.layout)
	if err != nil {
		return nil
	}
	scanners := make([]*scanner, len(pieces))
	err = parallel.Do(context.Background(), workers, len(pieces), func(i int) error {
		game, accept := open(i)
		scanners[i] = p.withGame(game).newScanner(others, senders, accept)
		scanners[i].midway = i > 0
		return scanners[i].readRows(pieces[i].Rows)
	})
	// The last piece needs an entry too, so that any footer is all in it.
	if err != nil || scanners[0].entries == 0 || scanners[len(pieces)-1].entries == 0 {
		return nil
	}
	all := scanners[0]
	for _, next := range scanners[1:] {
		if all.moved != nil {
			return nil
		}
		all.join(next)
	}
	if all.entries+len(all.Rejected) > limit.Entries {
		return nil
	}
	return all.finish()
}

// withGame returns a plan that shares nothing that reading a row changes.
func (p Plan) withGame(game *Game) Plan {
	p.sample, p.candidate.layout = new(*p.sample), new(*p.candidate.layout)
	p.game, p.candidate.game, p.candidate.buffer = game, game, nil
	return p
}

// join leaves r as if it had gone on to read the next scanner's rows.
func (r *scanner) join(next *scanner) {
	r.Rejected, r.Failed = append(r.Rejected, next.Rejected...), append(r.Failed, next.Failed...)
	r.passedOver = append(r.passedOver, next.passedOver...)
	for what, lines := range next.Warnings {
		r.Warnings[what] = append(r.Warnings[what], lines...)
	}
	r.entries, r.footer, r.moved = r.entries+next.entries, next.footer, next.moved
}
