package document

import "github.com/purser-iac/purser/catalog/value"

// Word resolves the plain scalars that are null or a boolean in YAML 1.1, as both languages have them.
func Word(text string) (v value.Value, isWord bool) {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return nil, true
	case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON":
		return value.Bool(true), true
	case "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF":
		return value.Bool(false), true
	}
	return nil, false
}
