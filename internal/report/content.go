package report

import (
	"encoding/base64"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/suggest"
)

// Content returns the content of the resource that has name as its id, title or path, with secrets masked.
// Where several types have such a resource, the File is meant.
func Content(c *catalog.Catalog, name string) (string, error) {
	resource := findContent(c, name)
	if resource == nil {
		var titles []string
		for _, r := range c.Resources {
			if r.Parameters.Value("content") != nil {
				titles = append(titles, r.Title)
			}
		}
		return "", catalog.Errorf(catalog.Position{}, "The catalog has no resource titled '%s'", name).
			WithSuggestion(suggest.Nearest(name, titles))
	}
	switch content := resource.Parameters.Value("content").(type) {
	case nil:
		if source, ok := value.Text(resource.Parameters.Value("source")); ok {
			return "", catalog.Errorf(resource.Position, "%s has no content in the catalog: its source is %s", resource.ID, source)
		}
		return "", catalog.Errorf(resource.Position, "%s has no content in the catalog", resource.ID)
	case *value.Sensitive:
		return value.Redacted + "\n", nil
	default:
		if bytes, ok := Bytes(content); ok {
			return c.Secrets.Mask(bytes), nil
		}
	}
	return "", catalog.Errorf(resource.Position, "The content of %s is not text that is known when compiling", resource.ID)
}

func findContent(c *catalog.Catalog, name string) *catalog.Resource {
	var best *catalog.Resource
	bestRank := 0
	for _, r := range c.Resources {
		path, hasPath := value.Text(r.Parameters.Value("path"))
		if r.ID != name && r.Title != name && (!hasPath || path != name) {
			continue
		}
		rank := 1
		if r.Parameters.Value("content") != nil {
			rank += 2
		}
		if r.Type == "File" {
			rank++
		}
		if rank > bestRank {
			best, bestRank = r, rank
		}
	}
	return best
}

// Bytes returns the content of a string, or of the hash by which Puppet spells a Binary.
func Bytes(v value.Value) (string, bool) {
	rich, isHash := v.(*value.Hash)
	if !isHash {
		return value.Text(v)
	}
	kind, _ := rich.GetString("__ptype")
	payload, _ := rich.GetString("__pvalue")
	if name, _ := value.Text(kind); name != "Binary" {
		return "", false
	}
	encoded, _ := value.Text(payload)
	bytes, err := base64.StdEncoding.DecodeString(encoded)
	return string(bytes), err == nil
}
