package blotto

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/contender/contender/games/internal/numbers"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

func (g *game) Format(entry Entry) string { return entry.String() }

// String returns the entry in canonical notation: its soldiers by town, with commas.
func (e Entry) String() string {
	line := make([]byte, 0, 64)
	for town := range e.soldiers {
		if town > 0 {
			line = append(line, ',')
		}
		if sent := uint32(e.soldiers[town]); sent >= 100 || e.fractions != nil {
			line = e.at(town).appendTo(line)
		} else {
			// A lone digit overwrites the tens. A branch would be guessed wrong half of the time.
			units := len(line) + int((sent+118)>>7) // 1 more from 10 on
			line = append(line, '0'+byte(sent/10), 0)[:units+1]
			line[units] = '0' + byte(sent%10)
		}
	}
	return string(line)
}

func (a amount) appendTo(line []byte) []byte {
	line = strconv.AppendInt(line, int64(a.whole), 10)
	if a.fraction == "" {
		return line
	}
	return append(append(line, '.'), a.fraction...)
}

func (a amount) String() string { return string(a.appendTo(nil)) }

// Parse reads a number for each town, with or without brackets around them all.
func (g *game) Parse(line string) (Entry, error) {
	if soldiers := g.parseCanonical(line); soldiers != nil {
		return Entry{soldiers: soldiers}, nil
	}
	var room [16]string
	words := numbers.Split(room[:0], line)
	if len(words) != g.towns() {
		return Entry{}, g.wrongLength(words)
	}
	entry := Entry{soldiers: make([]int32, len(words))}
	for town, word := range words {
		sent, err := g.parseTown(word)
		if err != nil {
			return Entry{}, fmt.Errorf("town %d: %w", town+1, err)
		}
		entry.soldiers[town] = sent.whole
		if sent.fraction != "" {
			if entry.fractions == nil {
				entry.fractions = make([]string, len(words))
			}
			entry.fractions[town] = strings.Clone(sent.fraction)
		}
	}
	if err := g.checkTotal(entry); err != nil {
		return Entry{}, err
	}
	return entry, nil
}

// parseCanonical reads, in one pass, the usual line: digits and commas that
// send every soldier. It returns nil for any other.
func (g *game) parseCanonical(line string) []int32 {
	soldiers, spare := make([]int32, g.towns()), int64(g.rules.Soldiers)
	at := 0
	for town := range soldiers {
		start, sent := at, int64(0)
		for ; at < len(line) && line[at]-'0' <= 9 && sent <= spare; at++ {
			sent = 10*sent + int64(line[at]-'0')
		}
		if at == start || sent > spare || at < len(line) && line[at] != ',' {
			return nil
		}
		soldiers[town], spare = int32(sent), spare-sent
		at++
	}
	if spare > 0 || at <= len(line) {
		return nil
	}
	return soldiers
}

func (g *game) wrongLength(words []string) error {
	wanted := text.Count(g.towns(), "number", "numbers")
	if len(words) == 0 {
		return fmt.Errorf("the entry is empty; it needs %s, one for each town", wanted)
	}
	for _, word := range words {
		if _, err := parseAmount(word); errors.Is(err, errNotNumber) {
			return fmt.Errorf("%s %w; an entry is %s, one for each town", text.Quote(word), err, wanted)
		}
	}
	return fmt.Errorf("has %s, but the rules have %s", text.Count(len(words), "number", "numbers"), text.Count(g.towns(), "town", "towns"))
}

func (g *game) parseTown(word string) (amount, error) {
	sent, err := parseAmount(word)
	switch {
	case word == "":
		return sent, errors.New("the number is missing; write 0 to send nobody")
	case errors.Is(err, errTooMany), err == nil && int(sent.whole) > g.rules.Soldiers:
		return sent, fmt.Errorf("%s is more than the %s an entry has", text.Quote(word), g.army())
	case err != nil:
		return sent, fmt.Errorf("%s %w", text.Quote(word), err)
	case sent.fraction != "" && !g.rules.Fractions:
		return sent, fmt.Errorf("%s is not a whole number; the riddler rules allow fractions", text.Quote(word))
	}
	return sent, nil
}

func (g *game) army() string { return text.Count(g.rules.Soldiers, "soldier", "soldiers") }

func (g *game) checkTotal(entry Entry) error {
	whole, fraction := entry.total()
	soldiers := int64(g.rules.Soldiers)
	spell := func() string { return strings.TrimSuffix(fmt.Sprintf("%d.%s", whole, fraction), ".") }
	switch {
	case whole > soldiers, whole == soldiers && fraction != "":
		return fmt.Errorf("adds up to %s, more than the %s an entry has", spell(), g.army())
	case whole < soldiers && !g.rules.HoldBack:
		return fmt.Errorf("adds up to %s, not %d; the riddler rules allow holding soldiers back", spell(), soldiers)
	}
	return nil
}

// total adds up an entry exactly. The fraction is in an amount's form.
func (e *Entry) total() (whole int64, fraction string) {
	for _, sent := range e.soldiers {
		whole += int64(sent)
	}
	carry, fraction := e.sumFractions()
	return whole + int64(carry), fraction
}

// The reasons for which a word is not an amount. Each reads on from the word.
var (
	errNotNumber = errors.New("is not a number")
	errNegative  = errors.New("is negative")
	errTooMany   = errors.New("is too large")
	errTooFine   = fmt.Errorf("has more than %d decimal places", limit.Decimals)
)

// parseAmount reads a decimal number exactly, such as 3, 3.0, .5 or a spreadsheet's 1E-05.
func parseAmount(word string) (amount, error) {
	if n, err := strconv.ParseUint(word, 10, 31); err == nil {
		return amount{whole: int32(n)}, nil
	}
	word = strings.Replace(strings.ToLower(word), "−", "-", 1)
	word, negative := strings.CutPrefix(word, "-")
	if !negative {
		word = strings.TrimPrefix(word, "+")
	}
	digits, point, ok := significand(word)
	switch {
	case !ok:
		return amount{}, errNotNumber
	case digits == "":
		return amount{}, nil
	case negative:
		return amount{}, errNegative
	case point > 10:
		return amount{}, errTooMany
	case len(digits)-point > limit.Decimals:
		return amount{}, errTooFine
	case point <= 0:
		return amount{fraction: strings.Repeat("0", -point) + digits}, nil
	}
	digits += strings.Repeat("0", max(point-len(digits), 0))
	n, err := strconv.ParseUint(digits[:point], 10, 31)
	if err != nil {
		return amount{}, errTooMany
	}
	return amount{int32(n), digits[point:]}, nil
}

// significand reads an unsigned number as 0.digits times ten to the power of
// point, with no zero at either end of digits.
func significand(word string) (digits string, point int, ok bool) {
	mantissa, power, scientific := strings.Cut(word, "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits = whole + fraction
	if digits == "" || !allDigits(digits) {
		return "", 0, false
	}
	if scientific {
		// A power out of range comes back as the nearest in range, which is far past every limit.
		n, err := strconv.ParseInt(power, 10, 30)
		if errors.Is(err, strconv.ErrSyntax) {
			return "", 0, false
		}
		point = int(n)
	}
	digits = strings.TrimLeft(digits, "0")
	return strings.TrimRight(digits, "0"), point + len(digits) - len(fraction), true
}

func allDigits(s string) bool { return strings.Trim(s, "0123456789") == "" }
