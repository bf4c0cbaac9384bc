# See docs/locations.md.
providers:
  ollama: { type: ollama, url: "${OLLAMA_URL:-http://127.0.0.1:11434}" }

models:
  local: { provider: ollama, model: "${OLLAMA_MODEL:-qwen3:4b}" }

plans:
  default:
    locations: [self-hosted]
    # The local model is free, and nothing else may be spent.
    overage: 0
