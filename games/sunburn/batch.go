package sunburn

import (
	"math"
	"sync"

	"github.com/contender/contender/games"
)

// A batch is opponents whose stances are laid out for waves.
type batch struct {
	tables    *tables
	opponents []outline
	stances   []stance
}

// An outline is what a fight needs of a ship besides its stances.
type outline struct {
	size  uint16
	wants uint8
}

func (t *tables) outline(ship *Ship) outline {
	return outline{uint16(t.admit(ship)), uint8(ship.wants)}
}

func (g *game) Batch(opponents []Ship) games.Batch[Ship] {
	t := g.tables
	// A kernel's look-ups have signed 32-bit indices.
	if t == nil || len(opponents) > math.MaxInt32/t.side {
		return games.PlainBatch[Ship](g, opponents)
	}
	b := &batch{t, make([]outline, len(opponents)), make([]stance, 0, len(opponents)*t.side)}
	for j := range opponents {
		b.opponents[j] = t.outline(&opponents[j])
		b.stances = t.appendStances(b.stances, &opponents[j])
	}
	return b
}

// A waveRunner fills waves with the fights of one call to Play, and adds up their results.
type waveRunner struct {
	wave             wave
	fights, meetings int      // in the wave
	stances          []stance // of the rows' entries in the wave
	stretches        []stretch
	decided          [waveSize][2]uint16 // the fights won and lost in each meeting

	*batch
	rows   []games.Row[Ship]
	theirs []games.Outcome
}

// A stretch is one row's meetings with opponents from to to-1, of so many fights each.
type stretch struct{ row, from, to, fights int }

// longestMeeting is the most fights that join a wave together, so the most room that a wave leaves unused.
const longestMeeting = waveSize / 16

var waveRunners = sync.Pool{New: func() any { return new(waveRunner) }}

func (b *batch) Play(rows []games.Row[Ship], repeats int, theirs []games.Outcome) {
	r := waveRunners.Get().(*waveRunner)
	r.batch, r.rows, r.theirs = b, rows, theirs
	for i := range rows {
		r.addRow(i, repeats)
	}
	r.playWave()
	r.batch, r.rows, r.theirs, r.stances = nil, nil, nil, r.stances[:0]
	waveRunners.Put(r)
}

func (r *waveRunner) addRow(i, repeats int) {
	row, t := &r.rows[i], r.tables
	if row.From >= row.To {
		return
	}
	entrant := t.outline(&row.Entry)
	r.stances = t.appendStances(r.stances, &row.Entry)
	for first := 0; first < repeats; first += longestMeeting {
		s := stretch{row: i, to: row.From, fights: min(repeats-first, longestMeeting)}
		for s.to < row.To {
			if r.fights+s.fights > waveSize {
				r.playWave()
				r.stances = append(r.stances[:0], r.stances[len(r.stances)-t.side:]...)
			}
			s.from, s.to = s.to, min(row.To, s.to+(waveSize-r.fights)/s.fights)
			r.addStretch(s, entrant, first)
		}
	}
}

// addStretch puts a stretch in the wave, each meeting from its fight numbered first.
// The row's stances must be the last in r.stances.
func (r *waveRunner) addStretch(s stretch, a outline, first int) {
	w, side, rowSeed := &r.wave, r.tables.side, r.rows[s.row].Seed
	shipA, stanceA := uint32(len(r.stances)-side), uint32(r.stances[len(r.stances)-1])
	k, tag := r.fights, uint32(r.meetings)<<8
	for j := s.from; j < s.to; j++ {
		b, seed, shipB, stanceB := r.opponents[j], rowSeed.Key(j), uint32(j*side), uint32(r.batch.stances[j*side+side-1])
		left, wants := uint32(a.size)|uint32(b.size)<<16, uint32(a.wants)|uint32(b.wants)<<8
		for number := uint64(first); number < uint64(first+s.fights); number++ {
			w.keyA[k], w.keyB[k], w.aimedA[k], w.aimedB[k] = uint32(seed), uint32(seed>>32), uint32(number), uint32(number>>32)
			w.shipA[k], w.shipB[k], w.stanceA[k], w.stanceB[k] = shipA, shipB, stanceA, stanceB
			w.left[k], w.movement[k], w.tag[k] = left, wants, tag
			k++
		}
		tag += 1 << 8
	}
	r.fights, r.meetings, r.stretches = k, r.meetings+s.to-s.from, append(r.stretches, s)
}

// playWave plays the wave out and empties it.
func (r *waveRunner) playWave() {
	t, w := r.tables, &r.wave
	live, decided := r.fights, 0
	w.open(t, live)
	for turn := 1; turn <= t.rules.TurnLimit && live > 0; turn++ {
		live, decided = w.turn(t, r.stances, r.batch.stances, turn, live, decided)
		if turn%patience == 0 {
			w.endDeadlocks(t, live)
		}
	}
	for _, result := range w.decided[:decided] {
		r.decided[result>>8][result&1]++
	}
	meetings := r.decided[:]
	for _, s := range r.stretches {
		r.credit(s, meetings[:s.to-s.from])
		meetings = meetings[s.to-s.from:]
	}
	clear(r.decided[:r.meetings])
	r.fights, r.meetings, r.stretches = 0, 0, r.stretches[:0]
}

// credit adds a stretch's results to both sides' totals.
func (r *waveRunner) credit(s stretch, meetings [][2]uint16) {
	wins, losses := 0, 0
	for _, m := range meetings {
		wins, losses = wins+int(m[0]), losses+int(m[1])
	}
	record(&r.rows[s.row].Total, float64(wins), float64(s.fights*len(meetings)-wins-losses), float64(losses))
	if r.theirs == nil {
		return
	}
	theirs, fights := r.theirs[s.from:][:len(meetings)], float64(s.fights)
	for j, m := range meetings {
		wins, losses := float64(m[1]), float64(m[0])
		record(&theirs[j], wins, fights-wins-losses, losses)
	}
}
