package discordtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"clonedrive/bot/internal/localdiscord"
)

// referenceSpec reads the spec once in a process. It is nil without CLONEDRIVE_REFERENCE.
var referenceSpec = sync.OnceValues(func() (*spec, error) {
	folder := os.Getenv("CLONEDRIVE_REFERENCE")
	if folder == "" {
		return nil, nil
	}
	return readSpec(filepath.Join(folder, "discord", "openapi.json"))
})

const specURL = "urn:discord:openapi"

// A spec compiles the schema of each route when it is first used.
type spec struct {
	mu       sync.Mutex
	compiler *jsonschema.Compiler
	schemas  map[string]*jsonschema.Schema
}

func readSpec(path string) (*spec, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("CLONEDRIVE_REFERENCE: %w", err)
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	return &spec{compiler: compiler, schemas: map[string]*jsonschema.Schema{}}, compiler.AddResource(specURL, doc)
}

func (s *spec) schema(method, route string) (*jsonschema.Schema, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if schema := s.schemas[method+route]; schema != nil {
		return schema, nil
	}
	schema, err := s.compiler.Compile(fmt.Sprintf("%s#/paths/%s/%s/requestBody/content/application~1json/schema",
		specURL, url.PathEscape(strings.ReplaceAll(route, "/", "~1")), strings.ToLower(method)))
	s.schemas[method+route] = schema
	return schema, err
}

func (s *spec) check(r localdiscord.Request) error {
	if len(r.Body) == 0 || r.Route == "" {
		return nil
	}
	schema, err := s.schema(r.Method, r.Route)
	if err != nil {
		return err
	}
	body, err := jsonschema.UnmarshalJSON(bytes.NewReader(r.Body))
	if err != nil {
		return err
	}
	// The spec wants an integer where Discord documents, and takes, a string.
	commands, _ := body.([]any)
	for _, item := range commands {
		command, _ := item.(map[string]any)
		if text, isText := command["default_member_permissions"].(string); isText {
			command["default_member_permissions"] = json.Number(text)
		}
	}
	return schema.Validate(body)
}
