package roster

import (
	"github.com/contender/contender/games/roster/internal/infer"
	"github.com/contender/contender/internal/parallel"
)

// pieceBytes is a few milliseconds' reading. Smaller pieces would share the work more evenly, and take longer to set up.
const pieceBytes = 64 << 10

// scanPieces reads a long file's rows on several workers. It leaves scan nil if they must be read in one pass.
func (r *reader[E]) scanPieces() {
	options := r.file.options
	// A game that is played elsewhere would open a session for each worker.
	if parallel.Workers(options.Workers) < 2 || r.game.Pipeliner != nil {
		return
	}
	pieces := r.plan.Pieces(r.file.pieceBytes)
	if pieces == nil {
		return
	}
	// Each piece fills its own part of one list, which has room for an entrant on every line.
	last := pieces[len(pieces)-1]
	entrants, readers := make([]Entrant[E], last.Line-1+last.Lines), make([]*reader[E], len(pieces))
	r.scan = r.plan.ScanPieces(pieces, options.Workers, options.needsSenders(), func(i int) (*infer.Game, func(infer.Record)) {
		readers[i] = &reader[E]{file: r.file, game: r.game, players: r.players}
		readers[i].Entrants = entrants[pieces[i].Line-1:][:0:pieces[i].Lines]
		return readers[i].notation(), readers[i].accept
	})
	if r.scan == nil {
		return
	}
	r.Entrants = entrants[:0]
	for _, piece := range readers {
		r.Entrants, r.senders = append(r.Entrants, piece.Entrants...), append(r.senders, piece.senders...)
	}
}
