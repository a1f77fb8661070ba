package celltext

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/contender/contender/games/roster/internal/grid"
)

var (
	decimalNumber = Pattern(`^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?$`)
	groupedNumber = Pattern(`^[-+]?[1-9]\d{0,2}((,\d{3})+(\.\d*)?|(\.\d{3})+(,\d*)?|([\x{a0}\x{202f}\x{2009} '’]\d{3})+([.,]\d*)?)$`)
)

// IsDigits reports whether s is one or more ASCII digits.
func IsDigits(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return s != ""
}

// IsNumber reports whether a cell is one number, however it is written.
func IsNumber(cell string) bool {
	_, ok := PlainNumber(cell, '.')
	return ok
}

// PlainNumber returns a cell's number with a decimal point and no grouping. The
// decimal mark matters only to a number that could have either, such as 1,500.
func PlainNumber(cell string, mark byte) (string, bool) {
	if IsDigits(cell) {
		return cell, true
	}
	if cell == "" || len(cell) > 400 || cell[0] >= 'A' && cell[0] <= 'z' || hasShortGroup(cell) {
		return "", false
	}
	// An apostrophe, or ="25", is how a spreadsheet is told that digits are text.
	if quoted, ok := strings.CutPrefix(cell, `="`); ok {
		cell = strings.TrimSuffix(quoted, `"`)
	}
	cell = strings.TrimPrefix(strings.Replace(width.Fold.String(cell), "−", "-", 1), "'")
	decimal, grouped := decimalNumber().MatchString(cell), groupedNumber().MatchString(cell)
	switch {
	case decimal && (!grouped || strings.IndexByte(cell, mark) >= 0):
		return expand(strings.Replace(cell, ",", ".", 1)), true
	case !grouped:
		return "", false
	}
	group := []rune(strings.TrimLeft(cell, "+-0123456789"))[0]
	return expand(strings.Replace(strings.ReplaceAll(cell, string(group), ""), ",", ".", 1)), true
}

// hasShortGroup spots most lists of numbers, at far less cost than the patterns.
func hasShortGroup(cell string) bool {
	at := strings.IndexAny(cell, ", ")
	return at >= 0 && strings.IndexByte(cell[at+1:min(at+4, len(cell))], cell[at]) >= 0
}

// expand writes a number without an exponent, a plus sign or zeros at the end of its fraction.
func expand(number string) string {
	if strings.ContainsAny(number, "eE") {
		if x, err := strconv.ParseFloat(number, 64); err == nil && x < 1e15 && x > -1e15 && (x != 0 || number[0] == '0') {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
		return number
	}
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(number, "+"), ".")
	if whole == "" || whole == "-" {
		whole += "0"
	}
	if fraction = strings.TrimRight(fraction, "0"); fraction == "" {
		return whole
	}
	return whole + "." + fraction
}

// EitherMark reports whether a cell is one number with a decimal point and another with a decimal comma.
func EitherMark(cell string) bool {
	n := len(cell)
	return n >= 5 && (cell[n-4] == '.' || cell[n-4] == ',') && decimalNumber().MatchString(cell) && groupedNumber().MatchString(cell)
}

// Number returns a cell's number, taking a point for the decimal mark if it could be either.
func Number(cell string) (float64, bool) {
	plain, ok := PlainNumber(cell, '.')
	if !ok {
		return 0, false
	}
	x, err := strconv.ParseFloat(plain, 64)
	return x, err == nil
}

// Unbracket drops the brackets of a list that was split at its commas.
func Unbracket(cell string) string { return grid.Trim(strings.Trim(cell, "[](){}")) }

// Relist rewrites a list of so many numbers with commas, however they were
// separated and whatever their decimal mark.
func Relist(list string, count int) (string, bool) {
	list = Unbracket(strings.TrimRight(strings.Trim(width.Fold.String(list), `"'“”‘’`+"`"), ".!"))
	for _, separators := range []string{";", "/", "|", ", \t\n、", " \t\n", "-–"} {
		parts := strings.Split(list, separators)
		if len(separators) > 1 {
			// Two commas together leave a number out, and a dash at the start is a sign.
			if strings.Contains(strings.ReplaceAll(list, " ", ""), ",,") || strings.HasPrefix(list, "-") || strings.Contains(list, "--") {
				continue
			}
			parts = strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(separators, r) })
		}
		if len(parts) != count {
			continue
		}
		ok := true
		for i := 0; i < count && ok; i++ {
			part := strings.TrimSuffix(grid.Trim(parts[i]), ",")
			parts[i], ok = PlainNumber(part, '.')
			ok = ok && !EitherMark(part)
		}
		if ok {
			return strings.Join(parts, ","), true
		}
	}
	return "", false
}

// Balance moves the last digit of one of the numbers, where that makes their sum
// round, as three thirds should be. It returns false if it does not.
func Balance(numbers []string, which int) bool {
	var sum, x, round big.Rat
	for _, number := range numbers {
		if strings.ContainsAny(number, "eE") { // too large or too small to spell out
			return false
		}
		x.SetString(number)
		sum.Add(&sum, &x)
	}
	total, _ := sum.Float64()
	if _, ok := round.SetString(strconv.FormatFloat(total, 'e', 8, 64)); !ok {
		return false
	}
	off, _ := round.Sub(&round, &sum).Float64()
	x.SetString(numbers[which])
	numbers[which] = expand(x.Add(&x, &round).FloatString(30))
	return math.Abs(off) <= 2e-14*total
}
