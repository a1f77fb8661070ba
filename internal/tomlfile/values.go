package tomlfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/internal/text"
)

// These store a value in a variable of its type. Their errors read on from the key.

// ErrList ends the error for a list where one value belongs.
var ErrList = errors.New("not a list")

// MustBe returns the error for a value that is not what its key takes.
func MustBe(what string, got Value) error {
	switch got.Kind {
	case Heading:
		return fmt.Errorf("must be %s, not a table", what)
	case List:
		return fmt.Errorf("must be %s, %w", what, ErrList)
	case String:
		return fmt.Errorf("must be %s, not the text %s", what, text.Quote(got.Text))
	}
	return fmt.Errorf("must be %s, not %s", what, strings.Trim(text.Quote(got.Text), `"`))
}

// Words stores text.
func Words(to *string) func(Value) error {
	return func(v Value) error {
		if v.Kind != String {
			return MustBe("text in quotes", v)
		}
		*to = v.Text
		return nil
	}
}

// WordList stores a list of text that is not empty.
func WordList(to *[]string) func(Value) error {
	return func(v Value) error {
		notText := func(item Value) bool { return item.Kind != String }
		if len(v.Items) == 0 || slices.ContainsFunc(v.Items, notText) {
			return errors.New(`must be a list of text in quotes, such as ["a", "b"]`)
		}
		*to = nil
		for _, item := range v.Items {
			*to = append(*to, item.Text)
		}
		return nil
	}
}

// Whole stores a whole number within bounds.
func Whole[N int | int64](to *N, least, most N) func(Value) error {
	return func(v Value) error {
		n, err := strconv.ParseInt(v.Text, 10, 64)
		if v.Kind != Number || err != nil || n < int64(least) || n > int64(most) {
			return MustBe(fmt.Sprintf("a whole number from %d to %d", least, most), v)
		}
		*to = N(n)
		return nil
	}
}

// Finite stores a number.
func Finite(to *float64) func(Value) error {
	return func(v Value) error {
		x, err := strconv.ParseFloat(v.Text, 64)
		if v.Kind != Number || err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return MustBe("a number", v)
		}
		*to = x
		return nil
	}
}

// YesNo stores true or false.
func YesNo(to *bool) func(Value) error {
	return func(v Value) error {
		if v.Kind != Bool {
			return MustBe("true or false", v)
		}
		*to = v.Text == "true"
		return nil
	}
}
