package games

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/contender/contender/internal/text"
)

// parameters lists the tagged fields of a rules struct, with their values as a Setting spells them.
func parameters[R any](rules R) []Parameter {
	var list []Parameter
	for field, value := range reflect.ValueOf(rules).Fields() {
		if key := field.Tag.Get("rule"); key != "" {
			list = append(list, Parameter{key, spell(value), field.Tag.Get("help")})
		}
	}
	return list
}

func spell(value reflect.Value) string {
	if value.Kind() != reflect.Slice {
		return fmt.Sprint(value)
	}
	parts := make([]string, value.Len())
	for i := range parts {
		parts[i] = spell(value.Index(i))
	}
	return strings.Join(parts, ",")
}

// apply changes the field of rules that a setting names.
func apply(rules reflect.Value, setting Setting) error {
	key := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(setting.Key)), "-", "_")
	var keys []string
	for field, value := range rules.Fields() {
		tag := field.Tag.Get("rule")
		if tag == "" {
			continue
		}
		if tag == key {
			if err := assign(value, strings.TrimSpace(setting.Value)); err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
			return nil
		}
		keys = append(keys, tag)
	}
	return text.Unknown("parameter", setting.Key, keys)
}

func assign(field reflect.Value, value string) error {
	switch field.Kind() {
	case reflect.String:
		field.SetString(value)
	case reflect.Bool:
		b, err := strconv.ParseBool(value)
		if err != nil {
			return fmt.Errorf("%s is neither true nor false", text.Quote(value))
		}
		field.SetBool(b)
	case reflect.Int:
		n, err := strconv.Atoi(value)
		if errors.Is(err, strconv.ErrRange) {
			return fmt.Errorf("%s is too large", text.Quote(value))
		} else if err != nil {
			return fmt.Errorf("%s is not a whole number", text.Quote(value))
		}
		field.SetInt(int64(n))
	case reflect.Float64:
		x, ok := parseRatio(value)
		if !ok {
			return fmt.Errorf("%s is not a number such as 0.35 or 1/38", text.Quote(value))
		}
		field.SetFloat(x)
	case reflect.Slice:
		parts := strings.FieldsFunc(strings.Trim(value, "[]"), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		list := reflect.MakeSlice(field.Type(), len(parts), len(parts))
		for i, part := range parts {
			if err := assign(list.Index(i), part); err != nil {
				return err
			}
		}
		field.Set(list)
	default:
		return fmt.Errorf("a parameter cannot be of type %s", field.Type())
	}
	return nil
}

// parseRatio reads a finite number, or one over another.
func parseRatio(value string) (float64, bool) {
	top, bottom, divided := strings.Cut(value, "/")
	x, err := strconv.ParseFloat(strings.TrimSpace(top), 64)
	if err == nil && divided {
		var y float64
		y, err = strconv.ParseFloat(strings.TrimSpace(bottom), 64)
		x /= y
	}
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}
