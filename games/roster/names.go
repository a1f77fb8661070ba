package roster

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// cleanName returns a name fit to be published, and any address that was in it.
func cleanName(typed string) (name, email string) {
	if isSimple(typed) {
		return typed, ""
	}
	name, email = splitAddress(typed)
	return grid.Trim(text.Plain(norm.NFC.String(name))), email
}

// isSimple reports whether s is printable ASCII with no address and no space at its end.
func isSimple(s string) bool {
	return text.IsASCII(s) && !strings.Contains(s, "@") && !strings.HasSuffix(s, " ")
}

// nameEveryone calls unnamed entrants after their lines, and numbers those who
// share a name. It returns a warning if any did.
func nameEveryone[E any](entrants []Entrant[E]) (warning string) {
	named := false
	for i := range entrants {
		if e := &entrants[i]; e.Name == "" {
			var buffer [24]byte
			e.Name = string(strconv.AppendInt(append(buffer[:0], "line "...), int64(e.Line), 10))
		} else {
			named = true
		}
	}
	if !named {
		return ""
	}
	taken := make(map[string]struct{}, len(entrants))
	var repeats []int
	for i := range entrants {
		before := len(taken)
		if taken[entrants[i].Name] = struct{}{}; len(taken) == before {
			repeats = append(repeats, i)
		}
	}
	if len(repeats) == 0 {
		return ""
	}
	first := &entrants[repeats[0]]
	shared := first.Name
	last := map[string]int{}
	for _, i := range repeats {
		name := entrants[i].Name
		for before := len(taken); len(taken) == before; {
			last[name] = max(last[name], 1) + 1
			entrants[i].Name = name + " (" + strconv.Itoa(last[name]) + ")"
			taken[entrants[i].Name] = struct{}{}
		}
	}
	warning = fmt.Sprintf("duplicate name %s: the entrant on line %d is now %s", text.Quote(shared), first.Line, text.Quote(first.Name))
	if len(repeats) > 1 {
		warning += fmt.Sprintf(", and %d more are numbered likewise", len(repeats)-1)
	}
	return warning
}
