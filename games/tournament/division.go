package tournament

import (
	"errors"
	"fmt"
	"slices"

	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/text"
)

// The divisions by size, with RoboRumble's limits, and the one for entrants that have no size.
const (
	nano  Division = "nano"
	micro Division = "micro"
	mini  Division = "mini"
	open  Division = "open"

	nanoSize, microSize, miniSize = 250, 750, 1500 // an entrant's size is under these
	haikuLines, sonnetLines       = 4, 14          // and its lines up to these
)

// divisionOrder is the order of play, in which a division comes before the one that it promotes to.
var divisionOrder = []Division{nano, micro, mini, open, Haiku, Sonnet, Femto}

// above returns the division that d's best also play in, or "".
func (d Division) above() Division {
	switch d {
	case nano:
		return micro
	case micro:
		return mini
	case Haiku:
		return Sonnet
	}
	return ""
}

// promotions returns how many go up from a division of n: a tenth, rounded up, and four at most.
func promotions(n int) int { return min((n+9)/10, 4) }

// divide returns each division's own entrants, and those too large for any. An
// entrant is in the smallest division that fits its size, and, of those on
// request, in the smallest that fits its lines and in femto.
func divide[E any](entrants []roster.Entrant[E], requested []Division) (members map[Division][]int, leftOut []roster.Rejection, err error) {
	haiku, sonnet, femto := slices.Contains(requested, Haiku), slices.Contains(requested, Sonnet), slices.Contains(requested, Femto)
	if (haiku || sonnet) && !slices.ContainsFunc(entrants, func(e roster.Entrant[E]) bool { return e.Lines > 0 }) {
		return nil, nil, errors.New(`the haiku and sonnet divisions need a "lines" column`)
	}
	if femto && !slices.ContainsFunc(entrants, func(e roster.Entrant[E]) bool { return e.Size > 0 }) {
		return nil, nil, errors.New(`the femto division needs a "size" column`)
	}
	members = map[Division][]int{}
	for i, e := range entrants {
		if e.Size >= miniSize {
			reason := fmt.Sprintf("%s has size %d, and the largest division, mini, is for sizes under %d", text.Quote(e.Name), e.Size, miniSize)
			leftOut = append(leftOut, roster.Rejection{Line: e.Line, Name: e.Name, Reason: reason})
			continue
		}
		join := func(d Division) { members[d] = append(members[d], i) }
		join(bySize(e.Size))
		if haiku && e.Lines > 0 && e.Lines <= haikuLines {
			join(Haiku)
		} else if sonnet && e.Lines > 0 && e.Lines <= sonnetLines {
			join(Sonnet)
		}
		if femto && e.Size > 0 {
			join(Femto)
		}
	}
	return members, leftOut, nil
}

func bySize(size int) Division {
	switch {
	case size <= 0:
		return open
	case size < nanoSize:
		return nano
	case size < microSize:
		return micro
	}
	return mini
}
