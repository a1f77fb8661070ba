package sunburn

import (
	"math"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn/internal/ranges"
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
	wave     wave
	fights   int      // in the wave
	stances  []stance // of the rows' entries in the wave
	meetings []meeting
	entrant  outline // of the row being added

	*batch
	rows   []games.Row[Ship]
	theirs []games.Outcome
}

// A meeting is those of two ships' fights that are in the wave.
type meeting struct {
	row, opponent int
	fights        int32
	decided       [2]int32 // won and lost
}

var waveRunners = sync.Pool{New: func() any { return new(waveRunner) }}

func (b *batch) Play(rows []games.Row[Ship], repeats int, theirs []games.Outcome) {
	l := waveRunners.Get().(*waveRunner)
	l.batch, l.rows, l.theirs = b, rows, theirs
	for i := range rows {
		l.addRow(i, repeats)
	}
	l.playWave()
	l.batch, l.rows, l.theirs, l.stances = nil, nil, nil, l.stances[:0]
	waveRunners.Put(l)
}

func (l *waveRunner) addRow(i, repeats int) {
	row, t := &l.rows[i], l.tables
	if row.From >= row.To {
		return
	}
	l.entrant = t.outline(&row.Entry)
	l.stances = t.appendStances(l.stances, &row.Entry)
	for j := row.From; j < row.To; j++ {
		seed := row.Seed.Key(j)
		for first := 0; first < repeats; {
			if l.fights == waveSize {
				l.playWave()
				l.stances = append(l.stances[:0], l.stances[len(l.stances)-t.side:]...)
			}
			last := min(repeats, first+waveSize-l.fights)
			l.addMeeting(i, j, seed, first, last)
			first = last
		}
	}
}

// addMeeting puts fights first to last-1 of a meeting in the wave. Row i's
// stances must be the last in l.stances.
func (l *waveRunner) addMeeting(i, j int, seed games.Seed, first, last int) {
	t, w, a, b := l.tables, &l.wave, l.entrant, l.opponents[j]
	shipA, shipB := len(l.stances)-t.side, j*t.side
	stanceA, stanceB := l.stances[shipA+t.side-1], l.batch.stances[shipB+t.side-1]
	left := uint32(a.size) | uint32(b.size)<<16
	movement := packMovement(ranges.NewMovement(int(a.wants), int(b.wants), true))
	otherMovement := packMovement(ranges.NewMovement(int(a.wants), int(b.wants), false))
	tag := uint32(len(l.meetings)) << 8
	l.meetings = append(l.meetings, meeting{row: i, opponent: j, fights: int32(last - first)})

	k := l.fights
	l.fights += last - first
	for r := first; r < last; r++ {
		luck := luckOf(seed.Key(r))
		w.keyA[k], w.keyB[k] = luck.a, luck.b
		w.shipA[k], w.shipB[k] = uint32(shipA), uint32(shipB)
		w.stanceA[k], w.stanceB[k] = uint32(stanceA), uint32(stanceB)
		w.left[k], w.tag[k] = left, tag
		w.movement[k], w.otherMovement[k] = movement, otherMovement
		k++
	}
}

// playWave plays the wave out and empties it.
func (l *waveRunner) playWave() {
	t, w := l.tables, &l.wave
	live, decided := l.fights, 0
	w.open(t, live)
	for turn := 1; turn <= t.rules.TurnLimit && live > 0; turn++ {
		live, decided = w.turn(t, l.stances, l.batch.stances, turn, live, decided)
		if turn%patience == 0 {
			w.endDeadlocks(t, live)
		}
	}
	for _, result := range w.decided[:decided] {
		l.meetings[result>>8].decided[result&1]++
	}
	for i := range l.meetings {
		m := &l.meetings[i]
		wins, losses := float64(m.decided[0]), float64(m.decided[1])
		draws := float64(m.fights) - wins - losses
		record(&l.rows[m.row].Total, wins, draws, losses)
		if l.theirs != nil {
			record(&l.theirs[m.opponent], losses, draws, wins)
		}
	}
	l.fights, l.meetings = 0, l.meetings[:0]
}
