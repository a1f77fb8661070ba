package text

import (
	"bytes"
	"encoding/json"
	"io"
)

// WriteJSON writes a value and a line end. It indents up to a mebibyte of JSON:
// more than that is for programs, and indenting would double the time it takes.
func WriteJSON[T any](w io.Writer, value T) error {
	return json.NewEncoder(indenter{w}).Encode(value)
}

// An indenter relies on an encoder's writing each value whole.
type indenter struct{ io.Writer }

func (w indenter) Write(encoded []byte) (int, error) {
	var indented bytes.Buffer
	if len(encoded) > 1<<20 || json.Indent(&indented, encoded, "", "  ") != nil {
		return w.Writer.Write(encoded)
	}
	_, err := indented.WriteTo(w.Writer)
	return len(encoded), err
}
