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

// An outline is a ship as it starts a fight.
type outline struct {
	stance stance
	size   uint16
	wants  uint8
}

func (t *tables) outline(ship *Ship) outline {
	size := t.admit(ship)
	return outline{t.stance(ship, size), uint16(size), uint8(ship.wants)}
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

// OnlyCounts tells a round robin that it may add up the totals in any order. Points are counts too.
func (b *batch) OnlyCounts() bool { return true }

// A waveRunner gathers the meetings of one call to Play, plays them in waves, and adds up their results.
type waveRunner struct {
	wave      wave
	meetings  fights   // as they stand before their first fights
	count     int      // of meetings
	stances   []stance // of the meetings' rows
	stretches []stretch
	decided   [2][waveSize]int // the fights won, and those lost, in each meeting

	*batch
	rows    []games.Row[Ship]
	repeats int
	theirs  []games.Outcome
}

// A stretch is one row's meetings with opponents from to to-1.
type stretch struct{ row, from, to int }

var waveRunners = sync.Pool{New: func() any { return new(waveRunner) }}

func (b *batch) Play(rows []games.Row[Ship], repeats int, theirs []games.Outcome) {
	if repeats < 1 {
		return
	}
	r := waveRunners.Get().(*waveRunner)
	r.batch, r.rows, r.repeats, r.theirs = b, rows, repeats, theirs
	most := max(waveSize/repeats, 1)
	for i := range rows {
		for s := (stretch{row: i, to: rows[i].From}); s.to < rows[i].To; {
			s.from, s.to = s.to, min(rows[i].To, s.to+most-r.count)
			if r.add(s); r.count == most {
				r.playMeetings()
			}
		}
	}
	if r.count > 0 {
		r.playMeetings()
	}
	r.batch, r.rows, r.theirs = nil, nil, nil
	waveRunners.Put(r)
}

func (r *waveRunner) add(s stretch) {
	row, side := &r.rows[s.row], r.tables.side
	a, shipA := r.tables.outline(&row.Entry), uint32(len(r.stances))
	r.stances = r.tables.appendStances(r.stances, &row.Entry)
	m, k := &r.meetings, r.count
	for j := s.from; j < s.to; j, k = j+1, k+1 {
		b, seed := &r.opponents[j], row.Seed.Key(j)
		m.keyA[k], m.keyB[k] = uint32(seed), uint32(seed>>32)
		m.shipA[k], m.shipB[k], m.stanceA[k], m.stanceB[k] = shipA, uint32(j*side), a.stance, b.stance
		m.left[k] = systemsLeft{a.size, b.size}
		m.movement[k] = movement{aWants: a.wants, bWants: b.wants}
		m.place[k] = place{meeting: uint16(k)}
	}
	r.count, r.stretches = k, append(r.stretches, s)
}

// playMeetings plays and credits the meetings that were added, and forgets them.
func (r *waveRunner) playMeetings() {
	t, w, rounds := r.tables, &r.wave, waveSize/r.count
	for first := 0; first < r.repeats; first += rounds {
		live := w.deal(&r.meetings, r.count, min(rounds, r.repeats-first))
		w.open(t, first, live)
		for _, d := range w.play(t, r.stances, r.batch.stances, live) {
			r.decided[d.lost][d.meeting]++
		}
	}
	won, lost := r.decided[0][:r.count], r.decided[1][:r.count]
	for _, s := range r.stretches {
		n := s.to - s.from
		r.credit(s, won[:n], lost[:n])
		won, lost = won[n:], lost[n:]
	}
	clear(r.decided[0][:r.count])
	clear(r.decided[1][:r.count])
	r.count, r.stances, r.stretches = 0, r.stances[:0], r.stretches[:0]
}

// credit adds the fights that a row won and lost in each meeting of a stretch to both sides' totals.
func (r *waveRunner) credit(s stretch, won, lost []int) {
	wins, losses := 0, 0
	for j := range won {
		wins, losses = wins+won[j], losses+lost[j]
	}
	record(&r.rows[s.row].Total, float64(wins), float64(r.repeats*len(won)-wins-losses), float64(losses))
	if r.theirs == nil {
		return
	}
	theirs, repeats := r.theirs[s.from:s.to], r.repeats
	for j := range theirs {
		record(&theirs[j], float64(lost[j]), float64(repeats-won[j]-lost[j]), float64(won[j]))
	}
}
