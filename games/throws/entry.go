package throws

import "github.com/contender/contender/internal/limit"

// An Entry is a player's table of rules. Get one from a game's Parse or its
// genetic operators, and use it only under the same rules.
type Entry struct {
	openLow, openHigh int           // the range of an opening throw
	quit              int           // snubs after which it stops offering turns; 0 never offers
	forgive           int           // it offers again after every this many throws; 0 is off
	fight             [results]move // what it throws when not taking turns, by the last result

	// The refinements. Each is off at its zero value.
	stay     bool // it does not offer again where fighting has paid better
	surprise bool // it plays last as its last throw
	last     move
	behind   int // it throws only 1s once this many highest throws behind
}

// never is the quit of a player that takes turns whatever happens.
const never = limit.Throws + 1

// A move makes a throw from the player's last throw p and its partner's q.
type move struct {
	verb   verb
	number int // for fixed and adapt
}

type verb uint8

const (
	same   verb = iota // p
	copied             // q
	over               // 2q
	under              // ⌊(q−1)/2⌋
	beat               // whichever of over and under wins more against q
	random             // any throw
	adapt              // under if p is at least number, or else over
	fixed              // number

	verbs = 8
)

func everyCase(m move) [results]move { return [results]move{m, m, m, m, m} }

// essence returns the entry without the rules that can never come into play.
func (e Entry) essence() Entry {
	if e.quit == never {
		e.fight = [results]move{}
	}
	if e.quit == 0 || e.quit == never {
		e.forgive = 0
	}
	if e.forgive == 0 {
		e.stay = false
	}
	return e
}
