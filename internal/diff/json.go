package diff

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/purser-iac/purser/internal/jsonread"
)

// WriteJSON writes the report in its stored format.
func WriteJSON(out io.Writer, r *Report) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// ParseReport reads what [WriteJSON] wrote. file names it in errors.
func ParseReport(file string, text []byte) (*Report, error) {
	text = []byte(jsonread.ToUTF8(string(text)))
	var head struct {
		Version int    `json:"version"`
		Kind    string `json:"kind"`
	}
	switch err := json.Unmarshal(text, &head); {
	case err != nil:
		return nil, fmt.Errorf("%s is not the JSON of a diff: %w", file, err)
	case head.Kind != Kind || head.Version < 1:
		return nil, fmt.Errorf("%s is not the JSON of a diff", file)
	case head.Version > Version:
		return nil, fmt.Errorf("%s is a diff of version %d, and this purser reads up to version %d", file, head.Version, Version)
	}
	r := &Report{}
	if err := json.Unmarshal(text, r); err != nil {
		return nil, fmt.Errorf("%s is not the JSON of a diff: %w", file, err)
	}
	return r, nil
}
