package plots

import (
	"fmt"
	"image/color"
	"sort"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	xfont "golang.org/x/image/font"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	plottext "gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/contender/contender/internal/text"
)

const (
	lineHeight   = 14  // of a legend's row
	longestLabel = 600 // bytes; no chart has room for more
)

var sans = font.Font{Typeface: "Liberation", Variant: "Sans"}

// A lettering is a style of text that can fit users' words into a space.
type lettering struct {
	plottext.Style
	anyScript bool    // the reader's fonts will draw what ours lacks
	garbled   *string // unless nil, is given the first label that the page cannot show rightly
}

func (p page) lettering(size vg.Length, colour color.Color) lettering {
	return lettering{
		Style: plottext.Style{
			Color:   colour,
			Font:    font.From(sans, size),
			Handler: typesetter{plottext.Plain{Fonts: font.DefaultCache}},
		},
		anyScript: p.anyScript,
		garbled:   p.garbled,
	}
}

func (p page) tickLettering() lettering  { return p.lettering(10, softInk) }
func (p page) labelLettering() lettering { return p.lettering(10.5, ink) }

func (p page) titleLettering() lettering {
	l := p.lettering(13, ink)
	l.Font.Weight = xfont.WeightBold
	return l
}

// clean returns s as one line that the page can show.
func (l lettering) clean(s string) string {
	if len(s) > longestLabel {
		s = strings.ToValidUTF8(s[:longestLabel/2]+"…"+s[len(s)-longestLabel/2:], "")
	}
	s = norm.NFC.String(text.Plain(s))
	if l.garbled != nil && *l.garbled == "" && strings.ContainsFunc(s, isGarbled) {
		*l.garbled = s
	}
	if !l.anyScript {
		var spelled strings.Builder
		for _, r := range s {
			if inFont(r) {
				spelled.WriteRune(r)
			} else if !isInvisible(r) {
				fmt.Fprintf(&spelled, " U+%04X ", r)
			}
		}
		s = spelled.String()
	}
	return strings.Join(strings.Fields(s), " ")
}

// fit returns s cleaned and no wider than room. It cuts from the middle, since
// long names often differ only at the end.
func (l lettering) fit(s string, room vg.Length) string {
	s = l.clean(s)
	if l.Width(s) <= room {
		return s
	}
	var letters []string
	for graphemes := uniseg.NewGraphemes(s); graphemes.Next(); {
		letters = append(letters, graphemes.Str())
	}
	keeping := func(n int) string {
		return strings.Join(letters[:n-n/3], "") + "…" + strings.Join(letters[len(letters)-n/3:], "")
	}
	return keeping(sort.Search(len(letters)-1, func(n int) bool { return l.Width(keeping(n+1)) > room }))
}

// wrap returns s cleaned and broken into lines no wider than room, no more than most of them.
func (l lettering) wrap(s string, room vg.Length, most int) []string {
	var lines []string
	for words := strings.Fields(l.clean(s)); len(words) > 0; {
		n := 1
		for n < len(words) && (len(lines) == most-1 || l.Width(strings.Join(words[:n+1], " ")) <= room) {
			n++
		}
		lines = append(lines, l.fit(strings.Join(words[:n], " "), room))
		words = words[n:]
	}
	return lines
}

// widest returns the width of the widest of names, once cleaned.
func (l lettering) widest(names []string) (width vg.Length) {
	for _, name := range names {
		width = max(width, l.Width(l.clean(name)))
	}
	return width
}

// write draws a line of clean text, with the middle of its capitals level with at.
func (l lettering) write(c draw.Canvas, at vg.Point, align plottext.XAlignment, s string) {
	l.XAlign, l.YAlign = align, -0.4
	c.FillText(l.Style, at, s)
}

func isInvisible(r rune) bool { return unicode.In(r, unicode.Cf, unicode.Variation_Selector) }

// isGarbled reports whether PNG and PDF must spell a letter out, or would set it
// from left to right. Hebrew is the font's one script that runs the other way.
func isGarbled(r rune) bool { return !inFont(r) && !isInvisible(r) || unicode.Is(unicode.Hebrew, r) }

func inFont(r rune) bool {
	if r < unicode.MaxASCII {
		return true
	}
	glyph, err := font.DefaultCache.Lookup(sans, 1).Face.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

// A typesetter allows for the width of letters that the font lacks, which a
// browser draws wider than gonum expects.
type typesetter struct{ plottext.Plain }

func (typesetter) shortfall(s string, size vg.Length) (width vg.Length) {
	for _, r := range s {
		if !inFont(r) && uniseg.StringWidth(string(r)) > 1 {
			width += size / 4 // a whole em, less the font's mark for a missing letter
		}
	}
	return width
}

func (t typesetter) Box(s string, f font.Font) (width, height, depth vg.Length) {
	width, height, depth = t.Plain.Box(s, f)
	return width + t.shortfall(s, f.Size), height, depth
}

func (t typesetter) Draw(c vg.Canvas, s string, style plottext.Style, at vg.Point) {
	shift := vg.Length(style.XAlign) * t.shortfall(s, style.Font.Size)
	if style.Rotation == 0 {
		at.X += shift
	} else {
		at.Y += shift // only ever a quarter turn
	}
	t.Plain.Draw(c, s, style, at)
}
