platform-about-custom = Your own agent, or any other that posts JSON to a webhook. You describe the request, or Tooldesk learns it from a real one.
