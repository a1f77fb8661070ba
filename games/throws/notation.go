package throws

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// The notation is an optional player's name, then key=value rules, joined by
// slashes. It uses nothing that a shell or a CSV file would need quoted.

const off = "off"

// verbNames omits fixed, which is written as its number.
var verbNames = []string{same: "same", copied: "copy", over: "over", under: "under", beat: "beat", random: "random", adapt: "adapt:N"}

// A rule is one key of the notation.
type rule struct {
	key   string
	write func(Entry) string
	read  func(g *game, e *Entry, value string) error
}

var notation = []rule{
	{"open", Entry.writeOpen, (*game).readOpen},
	{"quit", Entry.writeQuit, (*game).readQuit},
	{"fight", Entry.writeFight, (*game).readFight},
	{"forgive", func(e Entry) string { return writeCount(e.forgive) }, func(_ *game, e *Entry, value string) error {
		return readCount(&e.forgive, value)
	}},
	{"stay", Entry.writeStay, (*game).readStay},
	{"last", Entry.writeLast, (*game).readLast},
	{"behind", func(e Entry) string { return writeCount(e.behind) }, func(_ *game, e *Entry, value string) error {
		return readCount(&e.behind, value)
	}},
}

// Format writes a built-in player as its name, and RedDevils with other
// refinements as its name and the changes. Any other table is written out,
// less the rules that are off.
func (g *game) Format(e Entry) string {
	if e == always(e.openLow) {
		return alwaysPrefix + strconv.Itoa(e.openLow)
	}
	for _, player := range g.builtIns() {
		if e == player.entry {
			return player.name
		}
	}
	var base Entry
	var parts []string
	if r := g.redDevils(); e.openLow == r.openLow && e.openHigh == r.openHigh && e.quit == r.quit && e.fight == r.fight {
		base, parts = r, []string{redDevilsName}
	}
	for _, rule := range notation {
		if value := rule.write(e); value != rule.write(base) {
			parts = append(parts, rule.key+"="+value)
		}
	}
	return strings.Join(parts, "/")
}

// Parse also takes capitals, and spaces, commas or semicolons between rules.
func (g *game) Parse(entry string) (Entry, error) {
	parts := strings.FieldsFunc(strings.ToLower(entry), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("/,;", r)
	})
	if len(parts) == 0 {
		return Entry{}, errors.New("the entry is empty; give a player such as reddevils, or rules such as open=9000/fight=beat")
	}
	var e Entry
	if !strings.Contains(parts[0], "=") {
		var err error
		if e, err = g.readPlayer(parts[0]); err != nil {
			return Entry{}, err
		}
		parts = parts[1:]
	}
	var given []string
	for _, part := range parts {
		key, value, ok := strings.Cut(part, "=")
		if !ok {
			return Entry{}, fmt.Errorf("%s is not a rule; write key=value with no spaces, as in last=off", text.Quote(part))
		}
		if slices.Contains(given, key) {
			return Entry{}, fmt.Errorf("%s is given twice", key)
		}
		given = append(given, key)
		if err := g.readRule(&e, key, value); err != nil {
			return Entry{}, err
		}
	}
	if e.openLow == 0 {
		return Entry{}, fmt.Errorf("there is no opening throw; add one, as in open=%s, or start with a player's name", g.redDevils().writeOpen())
	}
	return e, nil
}

func (g *game) readPlayer(name string) (Entry, error) {
	if number, ok := strings.CutPrefix(name, alwaysPrefix); ok {
		throw, err := g.readThrow(number)
		if err != nil {
			return Entry{}, fmt.Errorf("%sN: %w", alwaysPrefix, err)
		}
		return always(throw), nil
	}
	for _, player := range g.builtIns() {
		if name == player.name {
			return player.entry, nil
		}
	}
	if throw, err := g.readThrow(name); err == nil {
		return Entry{}, fmt.Errorf("a number alone is not a player; did you mean %s%d?", alwaysPrefix, throw)
	}
	return Entry{}, text.Unknown("player", name, g.Players())
}

func (g *game) readRule(e *Entry, key, value string) error {
	var keys []string
	for _, rule := range notation {
		if rule.key == key {
			if err := rule.read(g, e, value); err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
			return nil
		}
		keys = append(keys, rule.key)
	}
	return text.Unknown("rule", key, keys)
}

func (g *game) readThrow(value string) (int, error) {
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n > g.rules.Highest {
		return 0, fmt.Errorf("a throw is a whole number from 1 to %d, not %s", g.rules.Highest, text.Quote(value))
	}
	return n, nil
}

func (e Entry) writeOpen() string {
	if e.openLow == e.openHigh {
		return strconv.Itoa(e.openLow)
	}
	return strconv.Itoa(e.openLow) + "-" + strconv.Itoa(e.openHigh)
}

func (g *game) readOpen(e *Entry, value string) (err error) {
	low, high, ranged := strings.Cut(value, "-")
	if !ranged {
		high = low
	}
	if e.openLow, err = g.readThrow(low); err != nil {
		return err
	}
	if e.openHigh, err = g.readThrow(high); err != nil {
		return err
	}
	if e.openLow > e.openHigh {
		return fmt.Errorf("the range runs backwards; write %d-%d", e.openHigh, e.openLow)
	}
	return nil
}

func (e Entry) writeQuit() string {
	if e.quit == never {
		return "never"
	}
	return strconv.Itoa(e.quit)
}

func (g *game) readQuit(e *Entry, value string) error {
	if value == "never" {
		e.quit = never
	} else if value == off || readCount(&e.quit, value) != nil {
		return fmt.Errorf("give never or a count of snubs from 0 to %d, not %s", limit.Throws, text.Quote(value))
	}
	return nil
}

func writeCount(n int) string {
	if n == 0 {
		return off
	}
	return strconv.Itoa(n)
}

func readCount(count *int, value string) error {
	n, err := strconv.Atoi(value)
	if value != off && (err != nil || n < 0 || n > limit.Throws) {
		return fmt.Errorf("give off or a whole number from 1 to %d, not %s", limit.Throws, text.Quote(value))
	}
	*count = n
	return nil
}

func (e Entry) writeFight() string {
	if e.fight == everyCase(e.fight[0]) {
		return e.fight[0].String()
	}
	var moves []string
	for _, m := range e.fight {
		moves = append(moves, m.String())
	}
	return strings.Join(moves, ".")
}

func (g *game) readFight(e *Entry, value string) (err error) {
	moves := strings.Split(value, ".")
	if len(moves) != 1 && len(moves) != results {
		return fmt.Errorf("give one move, or one for each of the %d cases joined by full stops, not %d", results, len(moves))
	}
	for i := range e.fight {
		if e.fight[i], err = g.readMove(moves[i%len(moves)]); err != nil {
			return err
		}
	}
	return nil
}

func (e Entry) writeStay() string {
	if e.stay {
		return "on"
	}
	return off
}

func (g *game) readStay(e *Entry, value string) error {
	if e.stay = value == "on"; !e.stay && value != off {
		return fmt.Errorf("give on or off, not %s", text.Quote(value))
	}
	return nil
}

func (e Entry) writeLast() string {
	if !e.surprise {
		return off
	}
	return e.last.String()
}

func (g *game) readLast(e *Entry, value string) (err error) {
	e.last = move{}
	if e.surprise = value != off; e.surprise {
		e.last, err = g.readMove(value)
	}
	return err
}

func (m move) String() string {
	switch m.verb {
	case fixed:
		return strconv.Itoa(m.number)
	case adapt:
		return "adapt:" + strconv.Itoa(m.number)
	}
	return verbNames[m.verb]
}

func (g *game) readMove(value string) (move, error) {
	if number, ok := strings.CutPrefix(value, "adapt:"); ok {
		large, err := g.readThrow(number)
		return move{adapt, large}, err
	}
	if v := slices.Index(verbNames, value); v >= 0 {
		return move{verb: verb(v)}, nil
	}
	if strings.ContainsFunc(value, unicode.IsLetter) {
		return move{}, text.Unknown("move", value, verbNames)
	}
	throw, err := g.readThrow(value)
	return move{fixed, throw}, err
}
