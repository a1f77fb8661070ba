package program

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"unicode/utf16"

	"github.com/contender/contender/internal/text"
)

// A request is one line to the program, and its answer.
type request struct {
	a, b   Entry
	seed   int32
	points [2]float64
}

func (r *request) exchanged() request { return request{a: r.b, b: r.a, seed: r.seed} }

func (r *request) appendTo(lines []byte) []byte {
	lines = append(append(lines, `{"a":`...), r.a.json...)
	lines = append(append(lines, `,"b":`...), r.b.json...)
	lines = strconv.AppendInt(append(lines, `,"seed":`...), int64(r.seed), 10)
	return append(lines, "}\n"...)
}

// quoteJSON writes a string in ASCII, which reads the same whatever encoding the program assumes.
func quoteJSON(s string) string {
	quoted := []byte{'"'}
	for _, unit := range utf16.Encode([]rune(s)) {
		switch {
		case unit == '"' || unit == '\\':
			quoted = append(quoted, '\\', byte(unit))
		case unit < ' ' || unit > '~':
			quoted = fmt.Appendf(quoted, `\u%04x`, unit)
		default:
			quoted = append(quoted, byte(unit))
		}
	}
	return string(append(quoted, '"'))
}

// mostPoints keeps every sum and variance of points finite.
const mostPoints = 1e100

// readAnswer's errors read on from "the program".
func readAnswer(line []byte) ([2]float64, error) {
	if points, ok := readUsualAnswer(line); ok {
		return points, nil
	}
	return readAnyAnswer(line)
}

// readUsualAnswer reads a line that holds only the points, several times as fast as readAnyAnswer.
func readUsualAnswer(line []byte) (points [2]float64, ok bool) {
	const space = " \r\n"
	line, hasKey := bytes.CutPrefix(line, []byte(`{"points":`))
	line, opens := bytes.CutPrefix(bytes.TrimLeft(line, " "), []byte("["))
	line, closes := bytes.CutSuffix(bytes.TrimRight(line, space), []byte("]}"))
	first, second, two := bytes.Cut(line, []byte(","))
	if !hasKey || !opens || !closes || !two {
		return points, false
	}
	for side, number := range [...][]byte{first, bytes.TrimLeft(second, " ")} {
		x, err := strconv.ParseFloat(string(number), 64)
		if err != nil || !(math.Abs(x) <= mostPoints) || !json.Valid(number) {
			return points, false
		}
		points[side] = x
	}
	return points, true
}

// notFinite matches the ways in which languages print such a number among the points.
var notFinite = regexp.MustCompile(`(?i)"points"\s*:\s*\[[^\]]*\b(nan|inf|infinity|null)\b`)

func readAnyAnswer(line []byte) ([2]float64, error) {
	var answer struct {
		Points []*float64
		Error  json.RawMessage
	}
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	err := json.Unmarshal(line, &answer)
	switch p := answer.Points; {
	case answer.Error != nil && string(answer.Error) != "null":
		why := string(answer.Error)
		_ = json.Unmarshal(answer.Error, &why) // unless it is a string, it stays as written
		return [2]float64{}, errors.New("answered with an error: " + shorten(why))
	case err == nil && len(p) == 2 && p[0] != nil && p[1] != nil:
		if max(math.Abs(*p[0]), math.Abs(*p[1])) <= mostPoints {
			return [2]float64{*p[0], *p[1]}, nil
		}
		return [2]float64{}, fmt.Errorf("answered %s, but points must be from %v to %v", shorten(string(line)), -mostPoints, mostPoints)
	case notFinite.Match(line):
		return [2]float64{}, fmt.Errorf("answered %s, but points must be finite numbers", shorten(string(line)))
	case bytes.HasPrefix(line, []byte("{")):
		return [2]float64{}, fmt.Errorf(`answered %s, but an answer is one line of JSON, as {"points": [3, 1]}`, shorten(string(line)))
	}
	return [2]float64{}, fmt.Errorf(`printed %s where an answer such as {"points": [3, 1]} belongs; print all else to standard error`, text.Quote(string(line)))
}

// shorten returns a program's words as one harmless line that fits in a message.
func shorten(s string) string {
	const most = 300
	if letters := []rune(s); len(letters) > most {
		s = string(letters[:most]) + "…"
	}
	return text.Plain(s)
}
