# Written by `npm run reports`, from the zod schemas.
openapi: 3.1.0
info:
  title: Slipway
  version: 0.1.0
servers:
  - url: /api/cluster
security:
  - backstage: []
paths:
  /me:
    get:
      operationId: getMe
      summary: The caller's groups and rights
      parameters: []
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /targets:
    get:
      operationId: getTargets
      summary: List the targets
      parameters: []
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Target'
                required:
                  - items
                additionalProperties: false
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /targets/{name}/options:
    get:
      operationId: getTargetsNameOptions
      summary: What a target offers now
      parameters:
        - in: path
          name: name
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JsonObject'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /targets/{name}/check:
    get:
      operationId: getTargetsNameCheck
      summary: Check a target
      parameters:
        - in: path
          name: name
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TargetCheckup'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /targets/{name}/endpoints:
    get:
      operationId: getTargetsNameEndpoints
      summary: The API servers of a target's clusters
      parameters:
        - in: path
          name: name
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/ClusterEndpoint'
                required:
                  - items
                additionalProperties: false
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /budgets:
    get:
      operationId: getBudgets
      summary: An owner's budgets
      parameters:
        - in: query
          name: owner
          schema:
            type: string
            minLength: 1
            maxLength: 253
          required: true
        - in: query
          name: target
          schema:
            type: string
            maxLength: 253
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/BudgetLineOutput'
                required:
                  - items
                additionalProperties: false
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /imports:
    post:
      operationId: postImports
      summary: Read specs from a file
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                text:
                  type: string
                target:
                  type: string
              required:
                - text
              additionalProperties: false
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportResult'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /overview:
    get:
      operationId: getOverview
      summary: Count the fleet
      parameters: []
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Overview'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /clusters:
    get:
      operationId: getClusters
      summary: List clusters
      parameters:
        - in: query
          name: limit
          schema:
            default: 50
            type: integer
            minimum: 1
            maximum: 500
        - in: query
          name: cursor
          schema:
            type: string
            maxLength: 1000
        - in: query
          name: q
          schema:
            type: string
            maxLength: 253
        - in: query
          name: target
          schema:
            type: string
            maxLength: 253
        - in: query
          name: provider
          schema:
            type: string
            maxLength: 253
        - in: query
          name: owner
          schema:
            type: string
            maxLength: 253
        - in: query
          name: environment
          schema:
            $ref: '#/components/schemas/Environment'
        - in: query
          name: health
          schema:
            $ref: '#/components/schemas/Health'
        - in: query
          name: phase
          schema:
            $ref: '#/components/schemas/Phase'
        - in: query
          name: version
          schema:
            type: string
            maxLength: 253
        - in: query
          name: managed
          schema:
            type:
              - boolean
              - string
        - in: query
          name: drifted
          schema:
            type:
              - boolean
              - string
        - in: query
          name: expiresInDays
          schema:
            type: integer
            minimum: 1
            maximum: 3650
        - in: query
          name: sort
          schema:
            type: string
            enum:
              - name
              - health
              - version
              - owner
              - target
        - in: query
          name: order
          schema:
            type: string
            enum:
              - asc
              - desc
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/ClusterSummary'
                  totalItems:
                    type: number
                  pageInfo:
                    type: object
                    properties:
                      nextCursor:
                        type: string
                    additionalProperties: false
                required:
                  - items
                  - totalItems
                  - pageInfo
                additionalProperties: false
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /clusters.csv:
    get:
      operationId: getClustersCsv
      summary: Export the list
      parameters:
        - in: query
          name: q
          schema:
            type: string
            maxLength: 253
        - in: query
          name: target
          schema:
            type: string
            maxLength: 253
        - in: query
          name: provider
          schema:
            type: string
            maxLength: 253
        - in: query
          name: owner
          schema:
            type: string
            maxLength: 253
        - in: query
          name: environment
          schema:
            $ref: '#/components/schemas/Environment'
        - in: query
          name: health
          schema:
            $ref: '#/components/schemas/Health'
        - in: query
          name: phase
          schema:
            $ref: '#/components/schemas/Phase'
        - in: query
          name: version
          schema:
            type: string
            maxLength: 253
        - in: query
          name: managed
          schema:
            type:
              - boolean
              - string
        - in: query
          name: drifted
          schema:
            type:
              - boolean
              - string
        - in: query
          name: expiresInDays
          schema:
            type: integer
            minimum: 1
            maximum: 3650
        - in: query
          name: sort
          schema:
            type: string
            enum:
              - name
              - health
              - version
              - owner
              - target
        - in: query
          name: order
          schema:
            type: string
            enum:
              - asc
              - desc
      responses:
        '200':
          description: Success
          content:
            text/csv: {}
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /clusters/{target}/{name}:
    get:
      operationId: getClustersTargetName
      summary: Read a cluster
      parameters:
        - in: path
          name: target
          schema:
            type: string
          required: true
        - in: path
          name: name
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cluster'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /clusters/{target}/{name}/outlook:
    get:
      operationId: getClustersTargetNameOutlook
      summary: What lies ahead for a cluster
      parameters:
        - in: path
          name: target
          schema:
            type: string
          required: true
        - in: path
          name: name
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outlook'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /clusters/{target}/{name}/export:
    get:
      operationId: getClustersTargetNameExport
      summary: A cluster as other tools' files
      parameters:
        - in: path
          name: target
          schema:
            type: string
          required: true
        - in: path
          name: name
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Export'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /clusters/{target}/{name}/kubeconfig:
    post:
      operationId: postClustersTargetNameKubeconfig
      summary: Get a kubeconfig
      parameters:
        - in: path
          name: target
          schema:
            type: string
          required: true
        - in: path
          name: name
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AccessRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Access'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /clusters/{target}/{name}/attached-kubeconfig:
    post:
      operationId: postClustersTargetNameAttachedKubeconfig
      summary: Attach a kubeconfig
      parameters:
        - in: path
          name: target
          schema:
            type: string
          required: true
        - in: path
          name: name
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Attachment'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                type: object
                properties:
                  server:
                    type: string
                required:
                  - server
                additionalProperties: false
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /plans:
    post:
      operationId: postPlans
      summary: Plan an intent
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlanRequest'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlanOutput'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /requests:
    post:
      operationId: postRequests
      summary: File a request
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRequest'
      responses:
        '201':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterRequest'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
    get:
      operationId: getRequests
      summary: List requests
      parameters:
        - in: query
          name: limit
          schema:
            default: 50
            type: integer
            minimum: 1
            maximum: 500
        - in: query
          name: cursor
          schema:
            type: string
            maxLength: 1000
        - in: query
          name: view
          schema:
            default: all
            type: string
            enum:
              - all
              - waiting
              - mine
              - flagged
        - in: query
          name: state
          schema:
            $ref: '#/components/schemas/RequestState'
        - in: query
          name: target
          schema:
            type: string
            maxLength: 253
        - in: query
          name: name
          schema:
            type: string
            maxLength: 253
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/RequestSummary'
                  totalItems:
                    type: number
                  pageInfo:
                    type: object
                    properties:
                      nextCursor:
                        type: string
                    additionalProperties: false
                required:
                  - items
                  - totalItems
                  - pageInfo
                additionalProperties: false
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /requests/{id}:
    get:
      operationId: getRequestsId
      summary: Read a request
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterRequest'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /requests/{id}/approve:
    post:
      operationId: postRequestsIdApprove
      summary: Vote for a request
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                digest:
                  type: string
                comment:
                  type: string
                  maxLength: 2000
              required:
                - digest
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterRequest'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /requests/{id}/reject:
    post:
      operationId: postRequestsIdReject
      summary: Reject a request
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                comment:
                  type: string
                  minLength: 1
                  maxLength: 2000
              required:
                - comment
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterRequest'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /requests/{id}/comments:
    post:
      operationId: postRequestsIdComments
      summary: Comment on a request
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                comment:
                  type: string
                  minLength: 1
                  maxLength: 2000
              required:
                - comment
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterRequest'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /requests/{id}/cancel:
    post:
      operationId: postRequestsIdCancel
      summary: Cancel a request
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterRequest'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /requests/{id}/confirm:
    post:
      operationId: postRequestsIdConfirm
      summary: Confirm that a step may start
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Confirmation'
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterRequest'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /requests/{id}/retry:
    post:
      operationId: postRequestsIdRetry
      summary: Retry a failed request
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterRequest'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /requests/{id}/emergency:
    post:
      operationId: postRequestsIdEmergency
      summary: Run a request without its votes
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                digest:
                  type: string
                reason:
                  type: string
                  minLength: 1
                  maxLength: 2000
              required:
                - digest
                - reason
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterRequest'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /requests/{id}/emergency-review:
    post:
      operationId: postRequestsIdEmergencyReview
      summary: Review an emergency
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                comment:
                  type: string
                  minLength: 1
                  maxLength: 2000
              required:
                - comment
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterRequest'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /runs/{requestId}/steps/{stepId}:
    post:
      operationId: postRunsRequestIdStepsStepId
      summary: Run a step; for the scaffolder alone
      parameters:
        - in: path
          name: requestId
          schema:
            type: string
          required: true
        - in: path
          name: stepId
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                taskId:
                  type: string
                  maxLength: 253
                after:
                  type: integer
                  minimum: -2147483648
                  maximum: 2147483647
              required:
                - taskId
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StepProgress'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /campaigns:
    post:
      operationId: postCampaigns
      summary: Plan a campaign
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCampaign'
      responses:
        '201':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
    get:
      operationId: getCampaigns
      summary: List campaigns
      parameters:
        - in: query
          name: limit
          schema:
            default: 50
            type: integer
            minimum: 1
            maximum: 500
        - in: query
          name: cursor
          schema:
            type: string
            maxLength: 1000
        - in: query
          name: view
          schema:
            default: all
            type: string
            enum:
              - all
              - waiting
              - mine
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/CampaignSummary'
                  totalItems:
                    type: number
                  pageInfo:
                    type: object
                    properties:
                      nextCursor:
                        type: string
                    additionalProperties: false
                required:
                  - items
                  - totalItems
                  - pageInfo
                additionalProperties: false
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /campaigns/{id}:
    get:
      operationId: getCampaignsId
      summary: Read a campaign
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /campaigns/{id}/members:
    get:
      operationId: getCampaignsIdMembers
      summary: List a campaign's members
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
        - in: query
          name: limit
          schema:
            default: 50
            type: integer
            minimum: 1
            maximum: 500
        - in: query
          name: cursor
          schema:
            type: string
            maxLength: 1000
        - in: query
          name: state
          schema:
            $ref: '#/components/schemas/MemberState'
        - in: query
          name: group
          schema:
            type: string
            maxLength: 253
        - in: query
          name: q
          schema:
            type: string
            maxLength: 253
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/CampaignMember'
                  totalItems:
                    type: number
                  pageInfo:
                    type: object
                    properties:
                      nextCursor:
                        type: string
                    additionalProperties: false
                required:
                  - items
                  - totalItems
                  - pageInfo
                additionalProperties: false
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /campaigns/{id}/groups:
    get:
      operationId: getCampaignsIdGroups
      summary: List a campaign's distinct plans
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
        - in: query
          name: limit
          schema:
            default: 50
            type: integer
            minimum: 1
            maximum: 500
        - in: query
          name: cursor
          schema:
            type: string
            maxLength: 1000
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/PlanGroup'
                  totalItems:
                    type: number
                  pageInfo:
                    type: object
                    properties:
                      nextCursor:
                        type: string
                    additionalProperties: false
                required:
                  - items
                  - totalItems
                  - pageInfo
                additionalProperties: false
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /campaigns/{id}/submit:
    post:
      operationId: postCampaignsIdSubmit
      summary: Submit a draft
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                digest:
                  type: string
              required:
                - digest
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /campaigns/{id}/approve:
    post:
      operationId: postCampaignsIdApprove
      summary: Vote for a campaign
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                digest:
                  type: string
                comment:
                  type: string
                  maxLength: 2000
              required:
                - digest
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /campaigns/{id}/reject:
    post:
      operationId: postCampaignsIdReject
      summary: Reject a campaign
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                comment:
                  type: string
                  minLength: 1
                  maxLength: 2000
              required:
                - comment
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /campaigns/{id}/pause:
    post:
      operationId: postCampaignsIdPause
      summary: Pause a campaign
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /campaigns/{id}/resume:
    post:
      operationId: postCampaignsIdResume
      summary: Resume a campaign
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /campaigns/{id}/cancel:
    post:
      operationId: postCampaignsIdCancel
      summary: Cancel a campaign
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /campaigns/{id}/repeat:
    post:
      operationId: postCampaignsIdRepeat
      summary: Plan a campaign again
      parameters:
        - in: path
          name: id
          schema:
            type: string
          required: true
      responses:
        '201':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /audit/entries:
    get:
      operationId: getAuditEntries
      summary: List audit entries
      parameters:
        - in: query
          name: from
          schema:
            type: string
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
        - in: query
          name: until
          schema:
            type: string
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
        - in: query
          name: environment
          schema:
            $ref: '#/components/schemas/Environment'
        - in: query
          name: target
          schema:
            type: string
            maxLength: 253
        - in: query
          name: actor
          schema:
            type: string
            maxLength: 253
        - in: query
          name: event
          schema:
            type: string
            maxLength: 253
        - in: query
          name: name
          schema:
            type: string
            maxLength: 253
        - in: query
          name: requestId
          schema:
            type: string
            maxLength: 253
        - in: query
          name: limit
          schema:
            default: 50
            type: integer
            minimum: 1
            maximum: 500
        - in: query
          name: cursor
          schema:
            type: string
            maxLength: 1000
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/AuditEntry'
                  totalItems:
                    type: number
                  pageInfo:
                    type: object
                    properties:
                      nextCursor:
                        type: string
                    additionalProperties: false
                required:
                  - items
                  - totalItems
                  - pageInfo
                additionalProperties: false
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /audit/entries.csv:
    get:
      operationId: getAuditEntriesCsv
      summary: Export audit entries
      parameters:
        - in: query
          name: from
          schema:
            type: string
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
        - in: query
          name: until
          schema:
            type: string
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
        - in: query
          name: environment
          schema:
            $ref: '#/components/schemas/Environment'
        - in: query
          name: target
          schema:
            type: string
            maxLength: 253
        - in: query
          name: actor
          schema:
            type: string
            maxLength: 253
        - in: query
          name: event
          schema:
            type: string
            maxLength: 253
        - in: query
          name: name
          schema:
            type: string
            maxLength: 253
        - in: query
          name: requestId
          schema:
            type: string
            maxLength: 253
      responses:
        '200':
          description: Success
          content:
            text/csv: {}
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /audit/report:
    get:
      operationId: getAuditReport
      summary: List changes, with who allowed each
      parameters:
        - in: query
          name: from
          schema:
            type: string
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
        - in: query
          name: until
          schema:
            type: string
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
        - in: query
          name: environment
          schema:
            $ref: '#/components/schemas/Environment'
        - in: query
          name: target
          schema:
            type: string
            maxLength: 253
        - in: query
          name: kind
          schema:
            $ref: '#/components/schemas/ChangeKind'
        - in: query
          name: limit
          schema:
            default: 50
            type: integer
            minimum: 1
            maximum: 500
        - in: query
          name: cursor
          schema:
            type: string
            maxLength: 1000
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /audit/report.csv:
    get:
      operationId: getAuditReportCsv
      summary: Export the report
      parameters:
        - in: query
          name: from
          schema:
            type: string
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
        - in: query
          name: until
          schema:
            type: string
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
        - in: query
          name: environment
          schema:
            $ref: '#/components/schemas/Environment'
        - in: query
          name: target
          schema:
            type: string
            maxLength: 253
        - in: query
          name: kind
          schema:
            $ref: '#/components/schemas/ChangeKind'
      responses:
        '200':
          description: Success
          content:
            text/csv: {}
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /audit/log.jsonl:
    get:
      operationId: getAuditLogJsonl
      summary: Export the whole signed log
      parameters: []
      responses:
        '200':
          description: Success
          content:
            application/jsonl: {}
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /audit/keys.pem:
    get:
      operationId: getAuditKeysPem
      summary: The public signing keys
      parameters: []
      responses:
        '200':
          description: Success
          content:
            application/x-pem-file: {}
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
  /audit/verify:
    get:
      operationId: getAuditVerify
      summary: Verify the log
      parameters: []
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verification'
        default:
          description: A refusal
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Refusal'
components:
  schemas:
    ChangeKind:
      type: string
      enum:
        - approved
        - automatic
        - emergency
        - outside
    ReportRow:
      type: object
      properties:
        sequence:
          type: number
        at:
          type: string
        kind:
          $ref: '#/components/schemas/ChangeKind'
        cluster:
          type: string
        owner:
          type: string
        environment:
          $ref: '#/components/schemas/Environment'
        summary:
          type: string
        requestId:
          type: string
        requester:
          type: string
        digest:
          type: string
        approvers:
          type: array
          items:
            type: object
            properties:
              user:
                type: string
              groups:
                type: array
                items:
                  type: string
            required:
              - user
              - groups
        rules:
          type: array
          items:
            type: string
        approvedIn:
          type: string
        reviewedBy:
          type: string
        state:
          $ref: '#/components/schemas/RequestState'
      required:
        - sequence
        - at
        - kind
        - cluster
        - summary
        - approvers
        - rules
    CampaignChange:
      oneOf:
        - type: object
          properties:
            kind:
              type: string
              const: upgrade
            version:
              type: string
              minLength: 1
              maxLength: 253
          required:
            - kind
            - version
          additionalProperties: false
        - type: object
          properties:
            kind:
              type: string
              const: image
            name:
              type: string
              minLength: 1
              maxLength: 253
            version:
              type: string
              minLength: 1
              maxLength: 253
          required:
            - kind
            - name
            - version
          additionalProperties: false
        - type: object
          properties:
            kind:
              type: string
              const: maintenance
            begin:
              type: string
              pattern: ^([01]\d|2[0-3]):[0-5]\d$
            end:
              type: string
              pattern: ^([01]\d|2[0-3]):[0-5]\d$
          required:
            - kind
            - begin
            - end
          additionalProperties: false
        - type: object
          properties:
            kind:
              type: string
              const: hibernation
            schedules:
              maxItems: 20
              type: array
              items:
                type: object
                properties:
                  start:
                    type: string
                    minLength: 1
                    maxLength: 253
                  end:
                    type: string
                    minLength: 1
                    maxLength: 253
                  location:
                    type: string
                    minLength: 1
                    maxLength: 253
                additionalProperties: false
          required:
            - kind
            - schedules
          additionalProperties: false
        - type: object
          properties:
            kind:
              type: string
              const: patch
            patch:
              $ref: '#/components/schemas/JsonObject'
          required:
            - kind
            - patch
          additionalProperties: false
        - type: object
          properties:
            kind:
              type: string
              const: adopt
            owners:
              $ref: '#/components/schemas/OwnerSource'
            environment:
              $ref: '#/components/schemas/Environment'
          required:
            - kind
            - owners
          additionalProperties: false
      type: object
    CampaignState:
      type: string
      enum:
        - planning
        - draft
        - pending
        - running
        - paused
        - stopped
        - finished
        - rejected
        - cancelled
        - expired
    MemberState:
      type: string
      enum:
        - unplanned
        - unchanged
        - excluded
        - waiting
        - running
        - soaking
        - succeeded
        - failed
        - skipped
        - cancelled
    NewCampaign:
      type: object
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 200
        reason:
          type: string
          maxLength: 2000
        filter:
          type: object
          properties:
            q:
              type: string
              maxLength: 253
            target:
              type: string
              maxLength: 253
            provider:
              type: string
              maxLength: 253
            owner:
              type: string
              maxLength: 253
            environment:
              $ref: '#/components/schemas/Environment'
            health:
              $ref: '#/components/schemas/Health'
            phase:
              $ref: '#/components/schemas/Phase'
            version:
              type: string
              maxLength: 253
            managed:
              type:
                - boolean
                - string
            drifted:
              type:
                - boolean
                - string
            expiresInDays:
              type: integer
              minimum: 1
              maximum: 3650
          additionalProperties: false
        change:
          $ref: '#/components/schemas/CampaignChange'
        rollout:
          default: {}
          $ref: '#/components/schemas/Rollout'
      required:
        - title
        - change
      additionalProperties: false
    OwnerSource:
      oneOf:
        - type: object
          properties:
            from:
              type: string
              const: label
            label:
              type: string
              minLength: 1
              maxLength: 317
            prefix:
              type: string
              minLength: 1
              maxLength: 253
            fallback:
              type: string
              minLength: 1
              maxLength: 253
          required:
            - from
            - label
          additionalProperties: false
        - type: object
          properties:
            from:
              type: string
              const: csv
            text:
              type: string
              minLength: 1
          required:
            - from
            - text
          additionalProperties: false
      type: object
    Rollout:
      type: object
      properties:
        canarySize:
          default: 1
          type: integer
          minimum: 1
          maximum: 1000
        waveSize:
          default: 25
          type: integer
          minimum: 1
          maximum: 1000
        failureLimit:
          default: 3
          type: integer
          minimum: 1
          maximum: 20000
        soakSeconds:
          default: 0
          type: integer
          minimum: 0
          maximum: 604800
      additionalProperties: false
    BriefStatus:
      type: object
      properties:
        phase:
          $ref: '#/components/schemas/Phase'
        health:
          $ref: '#/components/schemas/Health'
        message:
          type: string
        progress:
          type: number
        version:
          type: string
        size:
          $ref: '#/components/schemas/Size'
        lastSeen:
          type: object
          properties:
            at:
              type: string
            phase:
              $ref: '#/components/schemas/Phase'
            health:
              $ref: '#/components/schemas/Health'
          required:
            - at
            - phase
            - health
      required:
        - phase
        - health
        - message
    ClusterStatus:
      type: object
      properties:
        phase:
          $ref: '#/components/schemas/Phase'
        health:
          $ref: '#/components/schemas/Health'
        message:
          type: string
        progress:
          type: number
        version:
          type: string
        size:
          $ref: '#/components/schemas/Size'
        apiServer:
          type: string
        authority:
          type: string
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
        pools:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              machineType:
                type: string
              image:
                type: string
              zones:
                type: array
                items:
                  type: string
              min:
                type: number
              max:
                type: number
            required:
              - name
              - machineType
              - zones
              - min
              - max
        hosts:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              role:
                type: string
              state:
                type: string
                enum:
                  - ready
                  - not-ready
                  - waiting
                  - unknown
              note:
                type: string
            required:
              - name
              - role
              - state
        conditions:
          type: array
          items:
            type: object
            properties:
              title:
                type: string
              state:
                type: string
                enum:
                  - ok
                  - progressing
                  - failing
                  - unknown
              message:
                type: string
            required:
              - title
              - state
        problems:
          type: array
          items:
            $ref: '#/components/schemas/Problem'
        awaitsKubeconfig:
          type: boolean
        lastSeen:
          type: object
          properties:
            at:
              type: string
            phase:
              $ref: '#/components/schemas/Phase'
            health:
              $ref: '#/components/schemas/Health'
          required:
            - at
            - phase
            - health
      required:
        - phase
        - health
        - message
        - facts
        - pools
        - conditions
        - problems
    Health:
      type: string
      enum:
        - healthy
        - degraded
        - unhealthy
        - unknown
    Phase:
      type: string
      enum:
        - creating
        - ready
        - updating
        - hibernated
        - deleting
        - failed
        - missing
        - unknown
    Problem:
      type: object
      properties:
        code:
          type: string
        cause:
          type: string
        advice:
          type: string
        whoseMove:
          type: string
          enum:
            - owner
            - platform
            - cloud
        retried:
          type: boolean
      required:
        - code
        - cause
        - advice
        - whoseMove
        - retried
    BudgetLine:
      type: object
      properties:
        owner:
          type: string
        targets:
          type: array
          items:
            type: string
        measure:
          type: string
          enum:
            - clusters
            - cpus
            - cost
        currency:
          type: string
        limit:
          type: number
        used:
          type: number
        uncounted:
          type: number
        added:
          type: number
      required:
        - owner
        - measure
        - limit
        - used
        - uncounted
    Cost:
      oneOf:
        - type: object
          properties:
            known:
              type: boolean
              const: true
            currency:
              type: string
            monthly:
              type: object
              properties:
                min:
                  type: number
                max:
                  type: number
              required:
                - min
                - max
            change:
              type: object
              properties:
                min:
                  type: number
                max:
                  type: number
              required:
                - min
                - max
            awake:
              type: number
          required:
            - known
            - currency
            - monthly
        - type: object
          properties:
            known:
              type: boolean
              const: false
            reason:
              type: string
          required:
            - known
            - reason
      type: object
    Address:
      type: array
      items:
        anyOf:
          - type: string
          - type: object
            properties:
              name:
                type: string
            required:
              - name
    Difference:
      type: object
      properties:
        address:
          $ref: '#/components/schemas/Address'
        path:
          type: string
        before: {}
        after: {}
      required:
        - address
        - path
    Finding:
      type: object
      properties:
        severity:
          type: string
          enum:
            - error
            - warning
            - info
        code:
          type: string
        path:
          type: string
        message:
          type: string
      required:
        - severity
        - code
        - path
        - message
    Environment:
      type: string
      enum:
        - development
        - staging
        - production
    Intent:
      type: object
      properties:
        operation:
          $ref: '#/components/schemas/Operation'
        target:
          type: string
          minLength: 1
          maxLength: 253
        name:
          type: string
          minLength: 1
          maxLength: 253
        owner:
          type: string
          minLength: 1
          maxLength: 253
        environment:
          $ref: '#/components/schemas/Environment'
        expiresAt:
          anyOf:
            - type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            - type: 'null'
        spec:
          $ref: '#/components/schemas/JsonObject'
        patch:
          $ref: '#/components/schemas/JsonObject'
        action:
          type: string
          minLength: 1
          maxLength: 253
      required:
        - operation
        - target
        - name
      additionalProperties: false
    Operation:
      type: string
      enum:
        - create
        - update
        - operate
        - adopt
        - release
        - delete
    JsonObject:
      type: object
    AccessRequest:
      type: object
      properties:
        role:
          type: string
          enum:
            - admin
            - viewer
        expirationSeconds:
          default: 3600
          type: integer
          minimum: 600
          maximum: 28800
      required:
        - role
      additionalProperties: false
    Attachment:
      type: object
      properties:
        kubeconfig:
          type: string
          minLength: 1
          maxLength: 100000
      required:
        - kubeconfig
      additionalProperties: false
    OwnerCost:
      type: object
      properties:
        owner:
          type: string
        clusters:
          type: number
        monthly:
          type: number
        uncounted:
          type: number
        budget:
          type: object
          properties:
            limit:
              type: number
            targets:
              type: array
              items:
                type: string
            used:
              type: number
          required:
            - limit
            - used
      required:
        - owner
        - clusters
        - monthly
        - uncounted
    Release:
      type: object
      properties:
        provider:
          type: string
        minor:
          type: string
        version:
          type: string
        clusters:
          type: number
        support:
          type: object
          properties:
            state:
              $ref: '#/components/schemas/SupportState'
            endsAt:
              type: string
            targets:
              type: array
              items:
                type: string
          required:
            - state
      required:
        - provider
        - minor
        - version
        - clusters
        - support
    SupportState:
      type: string
      enum:
        - ended
        - ending
        - unknown
        - pending
        - supported
    Change:
      type: object
      properties:
        address:
          $ref: '#/components/schemas/Address'
        path:
          type: string
        before: {}
        after: {}
        description:
          type: string
        disruption:
          $ref: '#/components/schemas/Disruption'
      required:
        - path
        - description
        - disruption
    Disruption:
      type: string
      enum:
        - none
        - rolling
        - destructive
    Fact:
      type: object
      properties:
        label:
          type: string
        value:
          type: string
      required:
        - label
        - value
    File:
      type: object
      properties:
        path:
          type: string
        content:
          type: string
      required:
        - path
        - content
    Plan:
      type: object
      properties:
        digest:
          type: string
        provider:
          type: string
        place:
          type: string
        intent:
          $ref: '#/components/schemas/Intent'
        externalId:
          type: string
        owner:
          type: string
        environment:
          $ref: '#/components/schemas/Environment'
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
        changes:
          type: array
          items:
            $ref: '#/components/schemas/Change'
        disruption:
          $ref: '#/components/schemas/Disruption'
        unmodelled:
          type: array
          items:
            type: string
        files:
          type: array
          items:
            $ref: '#/components/schemas/File'
        resources:
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: array
            items:
              type: object
              properties:
                title:
                  type: string
                detail:
                  type: string
                isTemporary:
                  type: boolean
              required:
                - title
                - isTemporary
        steps:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              title:
                type: string
              needed:
                type: boolean
            required:
              - id
              - title
              - needed
        size:
          $ref: '#/components/schemas/Size'
        dependents:
          type: array
          items:
            type: string
        cost:
          $ref: '#/components/schemas/Cost'
        budgets:
          type: array
          items:
            $ref: '#/components/schemas/BudgetLine'
        policy:
          $ref: '#/components/schemas/PolicyDecision'
        reviews:
          type: array
          items:
            $ref: '#/components/schemas/Review'
      required:
        - digest
        - provider
        - place
        - intent
        - environment
        - findings
        - facts
        - changes
        - disruption
        - unmodelled
        - files
        - steps
        - cost
        - budgets
        - policy
        - reviews
    Size:
      type: object
      properties:
        nodes:
          type: object
          properties:
            min:
              type: number
            max:
              type: number
          required:
            - min
            - max
        cpus:
          type: object
          properties:
            min:
              type: number
            max:
              type: number
          required:
            - min
            - max
        memoryGiB:
          type: object
          properties:
            min:
              type: number
            max:
              type: number
          required:
            - min
            - max
      required:
        - nodes
    ApprovalRoute:
      type: string
      enum:
        - votes
        - automatic
        - earlier-approval
        - campaign
        - emergency
    MatchedRule:
      type: object
      properties:
        name:
          type: string
        effect:
          type: string
          enum:
            - deny
            - warn
            - approve
            - review
            - failed
        message:
          type: string
      required:
        - name
        - effect
    PolicyDecision:
      type: object
      properties:
        outcome:
          type: string
          enum:
            - denied
            - automatic
            - review
        environment:
          $ref: '#/components/schemas/Environment'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/MatchedRule'
        neverAutomatic:
          type: array
          items:
            type: string
        version:
          type: string
      required:
        - outcome
        - environment
        - rules
        - neverAutomatic
        - version
    Review:
      type: object
      properties:
        groups:
          type: array
          items:
            type: string
        votes:
          type: number
        rule:
          type: string
        people:
          type: array
          items:
            type: string
      required:
        - groups
        - votes
    Confirmation:
      type: object
      properties:
        stepId:
          type: string
        statement:
          type: string
      required:
        - stepId
        - statement
    Emergency:
      type: object
      properties:
        by:
          type: string
        reason:
          type: string
        at:
          type: string
        review:
          type: object
          properties:
            by:
              type: string
            comment:
              type: string
            at:
              type: string
          required:
            - by
            - comment
            - at
      required:
        - by
        - reason
        - at
    LogLine:
      type: object
      properties:
        id:
          type: number
        at:
          type: string
        level:
          type: string
          enum:
            - info
            - warn
            - error
        message:
          type: string
      required:
        - id
        - at
        - level
        - message
    NewRequest:
      type: object
      properties:
        operation:
          $ref: '#/components/schemas/Operation'
        target:
          type: string
          minLength: 1
          maxLength: 253
        name:
          type: string
          minLength: 1
          maxLength: 253
        owner:
          type: string
          minLength: 1
          maxLength: 253
        environment:
          $ref: '#/components/schemas/Environment'
        expiresAt:
          anyOf:
            - type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            - type: 'null'
        spec:
          $ref: '#/components/schemas/JsonObject'
        patch:
          $ref: '#/components/schemas/JsonObject'
        action:
          type: string
          minLength: 1
          maxLength: 253
        replaces:
          type: string
          maxLength: 100
        stateFile:
          type: string
          minLength: 1
        reason:
          type: string
          maxLength: 2000
        digest:
          type: string
          maxLength: 100
      required:
        - operation
        - target
        - name
      additionalProperties: false
    PlanRequest:
      type: object
      properties:
        operation:
          $ref: '#/components/schemas/Operation'
        target:
          type: string
          minLength: 1
          maxLength: 253
        name:
          type: string
          minLength: 1
          maxLength: 253
        owner:
          type: string
          minLength: 1
          maxLength: 253
        environment:
          $ref: '#/components/schemas/Environment'
        expiresAt:
          anyOf:
            - type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            - type: 'null'
        spec:
          $ref: '#/components/schemas/JsonObject'
        patch:
          $ref: '#/components/schemas/JsonObject'
        action:
          type: string
          minLength: 1
          maxLength: 253
        replaces:
          type: string
          maxLength: 100
        stateFile:
          type: string
          minLength: 1
      required:
        - operation
        - target
        - name
      additionalProperties: false
    RequestState:
      type: string
      enum:
        - pending
        - approved
        - running
        - converging
        - succeeded
        - failed
        - rejected
        - cancelled
        - stale
        - expired
    RequestStep:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        state:
          $ref: '#/components/schemas/StepState'
        startedAt:
          type: string
        finishedAt:
          type: string
        log:
          type: array
          items:
            $ref: '#/components/schemas/LogLine'
      required:
        - id
        - title
        - state
        - log
    StepState:
      type: string
      enum:
        - waiting
        - deferred
        - running
        - succeeded
        - skipped
        - failed
        - cancelled
    Vote:
      type: object
      properties:
        voter:
          type: string
        decision:
          type: string
          enum:
            - approve
            - reject
        comment:
          type: string
        at:
          type: string
      required:
        - voter
        - decision
        - at
    Verdict:
      type: object
      properties:
        allowed:
          type: boolean
        reason:
          type: string
      required:
        - allowed
    AuditEntry:
      type: object
      properties:
        sequence:
          type: number
        previous:
          type: string
        at:
          type: string
        actor:
          type: string
        event:
          type: string
        message:
          type: string
        requestId:
          type: string
        campaignId:
          type: string
        cluster:
          type: string
        owner:
          type: string
        provider:
          type: string
        environment:
          $ref: '#/components/schemas/Environment'
        details:
          $ref: '#/components/schemas/JsonObject'
      required:
        - sequence
        - previous
        - at
        - actor
        - event
        - message
      additionalProperties: false
    Report:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ReportRowOutput'
        totalItems:
          type: number
        pageInfo:
          type: object
          properties:
            nextCursor:
              type: string
          additionalProperties: false
        totals:
          type: object
          propertyNames:
            $ref: '#/components/schemas/ChangeKind'
          additionalProperties:
            type: number
          required:
            - approved
            - automatic
            - emergency
            - outside
      required:
        - items
        - totalItems
        - pageInfo
        - totals
      additionalProperties: false
    Verification:
      type: object
      properties:
        ok:
          type: boolean
        entries:
          type: number
        firstBad:
          type: object
          properties:
            sequence:
              type: number
            cause:
              type: string
          required:
            - sequence
            - cause
          additionalProperties: false
        checkpoint:
          type: object
          properties:
            sequence:
              type: number
            at:
              type: string
          required:
            - sequence
            - at
          additionalProperties: false
      required:
        - ok
        - entries
      additionalProperties: false
    Profile:
      type: object
      properties:
        user:
          type: string
        groups:
          type: array
          items:
            type: string
        approver:
          type: boolean
        can:
          type: object
          properties:
            request:
              $ref: '#/components/schemas/VerdictOutput'
            audit:
              $ref: '#/components/schemas/VerdictOutput'
            exportAudit:
              $ref: '#/components/schemas/VerdictOutput'
          required:
            - request
            - audit
            - exportAudit
          additionalProperties: false
      required:
        - user
        - groups
        - approver
        - can
      additionalProperties: false
    CampaignMember:
      type: object
      properties:
        position:
          type: number
        target:
          type: string
        name:
          type: string
        line:
          type: number
        owner:
          type: string
        environment:
          $ref: '#/components/schemas/Environment'
        state:
          $ref: '#/components/schemas/MemberState'
        message:
          type: string
        group:
          type: string
        wave:
          type: number
        requestId:
          type: string
      required:
        - position
        - target
        - name
        - state
      additionalProperties: false
    Campaign:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        description:
          type: string
        state:
          $ref: '#/components/schemas/CampaignState'
        message:
          type: string
        requester:
          type: string
        counts:
          type: object
          propertyNames:
            $ref: '#/components/schemas/MemberState'
          additionalProperties:
            type: number
        createdAt:
          type: string
        updatedAt:
          type: string
        reason:
          type: string
        filter:
          type: object
          properties:
            q:
              type: string
              maxLength: 253
            target:
              type: string
              maxLength: 253
            provider:
              type: string
              maxLength: 253
            owner:
              type: string
              maxLength: 253
            environment:
              $ref: '#/components/schemas/Environment'
            health:
              $ref: '#/components/schemas/Health'
            phase:
              $ref: '#/components/schemas/Phase'
            version:
              type: string
              maxLength: 253
            managed:
              type: boolean
            drifted:
              type: boolean
            expiresInDays:
              type: integer
              minimum: 1
              maximum: 3650
          additionalProperties: false
        change:
          oneOf:
            - type: object
              properties:
                kind:
                  type: string
                  const: upgrade
                version:
                  type: string
                  minLength: 1
                  maxLength: 253
              required:
                - kind
                - version
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: image
                name:
                  type: string
                  minLength: 1
                  maxLength: 253
                version:
                  type: string
                  minLength: 1
                  maxLength: 253
              required:
                - kind
                - name
                - version
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: maintenance
                begin:
                  type: string
                  pattern: ^([01]\d|2[0-3]):[0-5]\d$
                end:
                  type: string
                  pattern: ^([01]\d|2[0-3]):[0-5]\d$
              required:
                - kind
                - begin
                - end
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: hibernation
                schedules:
                  maxItems: 20
                  type: array
                  items:
                    type: object
                    properties:
                      start:
                        type: string
                        minLength: 1
                        maxLength: 253
                      end:
                        type: string
                        minLength: 1
                        maxLength: 253
                      location:
                        type: string
                        minLength: 1
                        maxLength: 253
                    additionalProperties: false
              required:
                - kind
                - schedules
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: patch
                patch:
                  $ref: '#/components/schemas/JsonObject'
              required:
                - kind
                - patch
              additionalProperties: false
            - type: object
              properties:
                kind:
                  type: string
                  const: adopt
                owners:
                  $ref: '#/components/schemas/OwnerSource'
                environment:
                  $ref: '#/components/schemas/Environment'
              required:
                - kind
              additionalProperties: false
          type: object
        rollout:
          $ref: '#/components/schemas/RolloutOutput'
        digest:
          type: string
        disruption:
          $ref: '#/components/schemas/Disruption'
        environment:
          $ref: '#/components/schemas/Environment'
        cost:
          $ref: '#/components/schemas/CostOutput'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/MatchedRuleOutput'
        reviews:
          type: array
          items:
            $ref: '#/components/schemas/ReviewOutput'
        unmetReviews:
          type: array
          items:
            $ref: '#/components/schemas/ReviewOutput'
        votes:
          type: array
          items:
            $ref: '#/components/schemas/VoteOutput'
        answerBy:
          type: string
        groupCount:
          type: number
        waveCount:
          type: number
        wave:
          type: number
        timeline:
          type: array
          items:
            type: object
            properties:
              sequence:
                type: number
              at:
                type: string
              actor:
                type: string
              event:
                type: string
              message:
                type: string
            required:
              - sequence
              - at
              - actor
              - event
              - message
            additionalProperties: false
        can:
          type: object
          properties:
            submit:
              $ref: '#/components/schemas/VerdictOutput'
            approve:
              $ref: '#/components/schemas/VerdictOutput'
            reject:
              $ref: '#/components/schemas/VerdictOutput'
            pause:
              $ref: '#/components/schemas/VerdictOutput'
            resume:
              $ref: '#/components/schemas/VerdictOutput'
            cancel:
              $ref: '#/components/schemas/VerdictOutput'
            repeat:
              $ref: '#/components/schemas/VerdictOutput'
          required:
            - submit
            - approve
            - reject
            - pause
            - resume
            - cancel
            - repeat
          additionalProperties: false
      required:
        - id
        - title
        - description
        - state
        - requester
        - counts
        - createdAt
        - updatedAt
        - filter
        - change
        - rollout
        - disruption
        - environment
        - cost
        - rules
        - reviews
        - unmetReviews
        - votes
        - groupCount
        - waveCount
        - timeline
        - can
      additionalProperties: false
    CampaignSummary:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        description:
          type: string
        state:
          $ref: '#/components/schemas/CampaignState'
        message:
          type: string
        requester:
          type: string
        counts:
          type: object
          propertyNames:
            $ref: '#/components/schemas/MemberState'
          additionalProperties:
            type: number
        createdAt:
          type: string
        updatedAt:
          type: string
      required:
        - id
        - title
        - description
        - state
        - requester
        - counts
        - createdAt
        - updatedAt
      additionalProperties: false
    PlanGroup:
      type: object
      properties:
        id:
          type: string
        size:
          type: number
        provider:
          type: string
        changes:
          type: array
          items:
            $ref: '#/components/schemas/ChangeOutput'
        disruption:
          $ref: '#/components/schemas/Disruption'
        findings:
          type: array
          items:
            $ref: '#/components/schemas/FindingOutput'
      required:
        - id
        - size
        - provider
        - changes
        - disruption
        - findings
      additionalProperties: false
    Cluster:
      type: object
      properties:
        target:
          type: string
        name:
          type: string
        provider:
          type: string
        owner:
          type: string
        environment:
          $ref: '#/components/schemas/Environment'
        managed:
          type: boolean
        drifted:
          type: boolean
        expiresAt:
          type: string
        status:
          $ref: '#/components/schemas/ClusterStatusOutput'
        spec:
          $ref: '#/components/schemas/JsonObject'
        openRequestId:
          type: string
        drift:
          type: array
          items:
            $ref: '#/components/schemas/DifferenceOutput'
        deletesAt:
          type: string
        can:
          type: object
          properties:
            change:
              $ref: '#/components/schemas/VerdictOutput'
            adopt:
              $ref: '#/components/schemas/VerdictOutput'
            access:
              $ref: '#/components/schemas/VerdictOutput'
            attach:
              $ref: '#/components/schemas/VerdictOutput'
          required:
            - change
            - adopt
            - access
          additionalProperties: false
      required:
        - target
        - name
        - provider
        - owner
        - environment
        - managed
        - drifted
        - status
        - spec
        - drift
        - can
      additionalProperties: false
    ClusterSummary:
      type: object
      properties:
        target:
          type: string
        name:
          type: string
        provider:
          type: string
        owner:
          type: string
        environment:
          $ref: '#/components/schemas/Environment'
        managed:
          type: boolean
        drifted:
          type: boolean
        expiresAt:
          type: string
        status:
          $ref: '#/components/schemas/BriefStatusOutput'
      required:
        - target
        - name
        - provider
        - owner
        - environment
        - managed
        - drifted
        - status
      additionalProperties: false
    ImportResult:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              provider:
                type: string
              name:
                type: string
              spec:
                $ref: '#/components/schemas/JsonObject'
            required:
              - provider
              - name
              - spec
            additionalProperties: false
        findings:
          type: array
          items:
            $ref: '#/components/schemas/FindingOutput'
      required:
        - items
        - findings
      additionalProperties: false
    Access:
      type: object
      properties:
        kubeconfig:
          type: string
        expiresAt:
          type: string
      required:
        - kubeconfig
        - expiresAt
      additionalProperties: false
    Export:
      type: object
      properties:
        formats:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              title:
                type: string
              files:
                type: array
                items:
                  $ref: '#/components/schemas/FileOutput'
            required:
              - id
              - title
              - files
            additionalProperties: false
      required:
        - formats
      additionalProperties: false
    Outlook:
      type: object
      properties:
        support:
          type: object
          properties:
            classification:
              type: string
            endsAt:
              type: string
          required:
            - classification
          additionalProperties: false
        upcoming:
          type: array
          items:
            type: object
            properties:
              label:
                type: string
              at:
                type: string
            required:
              - label
              - at
            additionalProperties: false
        consoleUrl:
          type: string
          format: uri
        actions:
          type: array
          items:
            type: object
            properties:
              allowed:
                type: boolean
              reason:
                type: string
              id:
                type: string
              title:
                type: string
              description:
                type: string
            required:
              - allowed
              - id
              - title
              - description
            additionalProperties: false
      required:
        - upcoming
        - actions
      additionalProperties: false
    Overview:
      type: object
      properties:
        total:
          type: number
        health:
          type: array
          items:
            type: object
            properties:
              environment:
                $ref: '#/components/schemas/Environment'
              health:
                $ref: '#/components/schemas/Health'
              clusters:
                type: number
            required:
              - environment
              - health
              - clusters
            additionalProperties: false
        failed:
          type: number
        missing:
          type: number
        releases:
          type: array
          items:
            $ref: '#/components/schemas/ReleaseOutput'
        currency:
          type: string
        costs:
          type: array
          items:
            $ref: '#/components/schemas/OwnerCostOutput'
        expiring:
          type: array
          items:
            type: object
            properties:
              days:
                type: number
              clusters:
                type: number
            required:
              - days
              - clusters
            additionalProperties: false
        drifted:
          type: array
          items:
            type: object
            properties:
              owner:
                type: string
              clusters:
                type: number
            required:
              - owner
              - clusters
            additionalProperties: false
        waitingRequests:
          type: number
      required:
        - total
        - health
        - failed
        - missing
        - releases
        - currency
        - costs
        - expiring
        - drifted
        - waitingRequests
      additionalProperties: false
    ClusterRequest:
      type: object
      properties:
        id:
          type: string
        state:
          $ref: '#/components/schemas/RequestState'
        message:
          type: string
        waitsFor:
          type: string
          enum:
            - person
            - step
        operation:
          $ref: '#/components/schemas/Operation'
        action:
          type: string
        provider:
          type: string
        target:
          type: string
        name:
          type: string
        owner:
          type: string
        environment:
          $ref: '#/components/schemas/Environment'
        disruption:
          $ref: '#/components/schemas/Disruption'
        cost:
          $ref: '#/components/schemas/CostOutput'
        changes:
          type: array
          items:
            type: object
            properties:
              path:
                type: string
              description:
                type: string
              disruption:
                $ref: '#/components/schemas/Disruption'
            required:
              - path
              - description
              - disruption
            additionalProperties: false
        requester:
          type: string
        approvedIn:
          type: string
        campaignId:
          type: string
        approvedBy:
          $ref: '#/components/schemas/ApprovalRoute'
        emergency:
          $ref: '#/components/schemas/EmergencyOutput'
        answerBy:
          type: string
        reason:
          type: string
        createdAt:
          type: string
        updatedAt:
          type: string
        intent:
          $ref: '#/components/schemas/Intent'
        plan:
          $ref: '#/components/schemas/PlanOutput'
        votes:
          type: array
          items:
            $ref: '#/components/schemas/VoteOutput'
        unmetReviews:
          type: array
          items:
            $ref: '#/components/schemas/ReviewOutput'
        budgets:
          type: array
          items:
            $ref: '#/components/schemas/BudgetLineOutput'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/RequestStepOutput'
        confirmation:
          $ref: '#/components/schemas/ConfirmationOutput'
        made:
          type: array
          items:
            type: object
            properties:
              kind:
                type: string
              id:
                type: string
            required:
              - kind
              - id
            additionalProperties: false
        timeline:
          type: array
          items:
            type: object
            properties:
              sequence:
                type: number
              at:
                type: string
              actor:
                type: string
              event:
                type: string
              message:
                type: string
            required:
              - sequence
              - at
              - actor
              - event
              - message
            additionalProperties: false
        can:
          type: object
          properties:
            approve:
              $ref: '#/components/schemas/VerdictOutput'
            reject:
              $ref: '#/components/schemas/VerdictOutput'
            cancel:
              $ref: '#/components/schemas/VerdictOutput'
            confirm:
              $ref: '#/components/schemas/VerdictOutput'
            retry:
              $ref: '#/components/schemas/VerdictOutput'
            comment:
              $ref: '#/components/schemas/VerdictOutput'
            cleanUp:
              $ref: '#/components/schemas/VerdictOutput'
            emergency:
              $ref: '#/components/schemas/VerdictOutput'
            reviewEmergency:
              $ref: '#/components/schemas/VerdictOutput'
          required:
            - approve
            - reject
            - cancel
            - confirm
            - retry
            - comment
            - cleanUp
            - reviewEmergency
          additionalProperties: false
      required:
        - id
        - state
        - operation
        - provider
        - target
        - name
        - owner
        - environment
        - disruption
        - cost
        - changes
        - requester
        - createdAt
        - updatedAt
        - intent
        - plan
        - votes
        - unmetReviews
        - budgets
        - steps
        - made
        - timeline
        - can
      additionalProperties: false
    RequestSummary:
      type: object
      properties:
        id:
          type: string
        state:
          $ref: '#/components/schemas/RequestState'
        message:
          type: string
        waitsFor:
          type: string
          enum:
            - person
            - step
        operation:
          $ref: '#/components/schemas/Operation'
        action:
          type: string
        provider:
          type: string
        target:
          type: string
        name:
          type: string
        owner:
          type: string
        environment:
          $ref: '#/components/schemas/Environment'
        disruption:
          $ref: '#/components/schemas/Disruption'
        cost:
          $ref: '#/components/schemas/CostOutput'
        changes:
          type: array
          items:
            type: object
            properties:
              path:
                type: string
              description:
                type: string
              disruption:
                $ref: '#/components/schemas/Disruption'
            required:
              - path
              - description
              - disruption
            additionalProperties: false
        requester:
          type: string
        approvedIn:
          type: string
        campaignId:
          type: string
        approvedBy:
          $ref: '#/components/schemas/ApprovalRoute'
        emergency:
          $ref: '#/components/schemas/EmergencyOutput'
        answerBy:
          type: string
        reason:
          type: string
        createdAt:
          type: string
        updatedAt:
          type: string
      required:
        - id
        - state
        - operation
        - provider
        - target
        - name
        - owner
        - environment
        - disruption
        - cost
        - changes
        - requester
        - createdAt
        - updatedAt
      additionalProperties: false
    StepProgress:
      type: object
      properties:
        state:
          $ref: '#/components/schemas/StepState'
        log:
          type: array
          items:
            $ref: '#/components/schemas/LogLineOutput'
        result:
          $ref: '#/components/schemas/JsonObject'
        error:
          type: string
      required:
        - state
        - log
      additionalProperties: false
    ClusterEndpoint:
      type: object
      properties:
        name:
          type: string
        apiServer:
          type: string
        authority:
          type: string
      required:
        - name
        - apiServer
        - authority
      additionalProperties: false
    TargetCheckup:
      type: object
      properties:
        reachable:
          type: boolean
        description:
          type: string
        error:
          type: string
        missingRights:
          type: array
          items:
            type: string
        credentials:
          type: object
          properties:
            expiresAt:
              type: string
            state:
              type: string
              enum:
                - valid
                - expiring
                - expired
          required:
            - expiresAt
            - state
          additionalProperties: false
        advice:
          type: array
          items:
            type: string
        checkedAt:
          type: string
      required:
        - reachable
        - missingRights
        - advice
        - checkedAt
      additionalProperties: false
    Target:
      type: object
      properties:
        name:
          type: string
        title:
          type: string
        provider:
          type: string
        sandbox:
          type: boolean
        readOnly:
          type: boolean
        environment:
          $ref: '#/components/schemas/Environment'
        observed:
          type: boolean
        lastSeenAt:
          type: string
        error:
          type: string
      required:
        - name
        - title
        - provider
        - sandbox
        - readOnly
        - observed
      additionalProperties: false
    Refusal:
      type: object
      properties:
        error:
          type: object
          properties:
            name:
              type: string
            message:
              type: string
          required:
            - name
            - message
          additionalProperties: false
        findings:
          type: array
          items:
            $ref: '#/components/schemas/FindingOutput'
      required:
        - error
      additionalProperties: false
    ReportRowOutput:
      type: object
      properties:
        sequence:
          type: number
        at:
          type: string
        kind:
          $ref: '#/components/schemas/ChangeKind'
        cluster:
          type: string
        owner:
          type: string
        environment:
          $ref: '#/components/schemas/Environment'
        summary:
          type: string
        requestId:
          type: string
        requester:
          type: string
        digest:
          type: string
        approvers:
          type: array
          items:
            type: object
            properties:
              user:
                type: string
              groups:
                type: array
                items:
                  type: string
            required:
              - user
              - groups
            additionalProperties: false
        rules:
          type: array
          items:
            type: string
        approvedIn:
          type: string
        reviewedBy:
          type: string
        state:
          $ref: '#/components/schemas/RequestState'
      required:
        - sequence
        - at
        - kind
        - cluster
        - summary
        - approvers
        - rules
      additionalProperties: false
    RolloutOutput:
      type: object
      properties:
        canarySize:
          default: 1
          type: integer
          minimum: 1
          maximum: 1000
        waveSize:
          default: 25
          type: integer
          minimum: 1
          maximum: 1000
        failureLimit:
          default: 3
          type: integer
          minimum: 1
          maximum: 20000
        soakSeconds:
          default: 0
          type: integer
          minimum: 0
          maximum: 604800
      required:
        - canarySize
        - waveSize
        - failureLimit
        - soakSeconds
      additionalProperties: false
    BriefStatusOutput:
      type: object
      properties:
        phase:
          $ref: '#/components/schemas/Phase'
        health:
          $ref: '#/components/schemas/Health'
        message:
          type: string
        progress:
          type: number
        version:
          type: string
        size:
          $ref: '#/components/schemas/SizeOutput'
        lastSeen:
          type: object
          properties:
            at:
              type: string
            phase:
              $ref: '#/components/schemas/Phase'
            health:
              $ref: '#/components/schemas/Health'
          required:
            - at
            - phase
            - health
          additionalProperties: false
      required:
        - phase
        - health
        - message
      additionalProperties: false
    ClusterStatusOutput:
      type: object
      properties:
        phase:
          $ref: '#/components/schemas/Phase'
        health:
          $ref: '#/components/schemas/Health'
        message:
          type: string
        progress:
          type: number
        version:
          type: string
        size:
          $ref: '#/components/schemas/SizeOutput'
        apiServer:
          type: string
        authority:
          type: string
        facts:
          type: array
          items:
            $ref: '#/components/schemas/FactOutput'
        pools:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              machineType:
                type: string
              image:
                type: string
              zones:
                type: array
                items:
                  type: string
              min:
                type: number
              max:
                type: number
            required:
              - name
              - machineType
              - zones
              - min
              - max
            additionalProperties: false
        hosts:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              role:
                type: string
              state:
                type: string
                enum:
                  - ready
                  - not-ready
                  - waiting
                  - unknown
              note:
                type: string
            required:
              - name
              - role
              - state
            additionalProperties: false
        conditions:
          type: array
          items:
            type: object
            properties:
              title:
                type: string
              state:
                type: string
                enum:
                  - ok
                  - progressing
                  - failing
                  - unknown
              message:
                type: string
            required:
              - title
              - state
            additionalProperties: false
        problems:
          type: array
          items:
            $ref: '#/components/schemas/ProblemOutput'
        awaitsKubeconfig:
          type: boolean
        lastSeen:
          type: object
          properties:
            at:
              type: string
            phase:
              $ref: '#/components/schemas/Phase'
            health:
              $ref: '#/components/schemas/Health'
          required:
            - at
            - phase
            - health
          additionalProperties: false
      required:
        - phase
        - health
        - message
        - facts
        - pools
        - conditions
        - problems
      additionalProperties: false
    ProblemOutput:
      type: object
      properties:
        code:
          type: string
        cause:
          type: string
        advice:
          type: string
        whoseMove:
          type: string
          enum:
            - owner
            - platform
            - cloud
        retried:
          type: boolean
      required:
        - code
        - cause
        - advice
        - whoseMove
        - retried
      additionalProperties: false
    BudgetLineOutput:
      type: object
      properties:
        owner:
          type: string
        targets:
          type: array
          items:
            type: string
        measure:
          type: string
          enum:
            - clusters
            - cpus
            - cost
        currency:
          type: string
        limit:
          type: number
        used:
          type: number
        uncounted:
          type: number
        added:
          type: number
      required:
        - owner
        - measure
        - limit
        - used
        - uncounted
      additionalProperties: false
    CostOutput:
      oneOf:
        - type: object
          properties:
            known:
              type: boolean
              const: true
            currency:
              type: string
            monthly:
              type: object
              properties:
                min:
                  type: number
                max:
                  type: number
              required:
                - min
                - max
              additionalProperties: false
            change:
              type: object
              properties:
                min:
                  type: number
                max:
                  type: number
              required:
                - min
                - max
              additionalProperties: false
            awake:
              type: number
          required:
            - known
            - currency
            - monthly
          additionalProperties: false
        - type: object
          properties:
            known:
              type: boolean
              const: false
            reason:
              type: string
          required:
            - known
            - reason
          additionalProperties: false
      type: object
    AddressOutput:
      type: array
      items:
        anyOf:
          - type: string
          - type: object
            properties:
              name:
                type: string
            required:
              - name
            additionalProperties: false
    DifferenceOutput:
      type: object
      properties:
        address:
          $ref: '#/components/schemas/AddressOutput'
        path:
          type: string
        before: {}
        after: {}
      required:
        - address
        - path
      additionalProperties: false
    FindingOutput:
      type: object
      properties:
        severity:
          type: string
          enum:
            - error
            - warning
            - info
        code:
          type: string
        path:
          type: string
        message:
          type: string
      required:
        - severity
        - code
        - path
        - message
      additionalProperties: false
    OwnerCostOutput:
      type: object
      properties:
        owner:
          type: string
        clusters:
          type: number
        monthly:
          type: number
        uncounted:
          type: number
        budget:
          type: object
          properties:
            limit:
              type: number
            targets:
              type: array
              items:
                type: string
            used:
              type: number
          required:
            - limit
            - used
          additionalProperties: false
      required:
        - owner
        - clusters
        - monthly
        - uncounted
      additionalProperties: false
    ReleaseOutput:
      type: object
      properties:
        provider:
          type: string
        minor:
          type: string
        version:
          type: string
        clusters:
          type: number
        support:
          type: object
          properties:
            state:
              $ref: '#/components/schemas/SupportState'
            endsAt:
              type: string
            targets:
              type: array
              items:
                type: string
          required:
            - state
          additionalProperties: false
      required:
        - provider
        - minor
        - version
        - clusters
        - support
      additionalProperties: false
    ChangeOutput:
      type: object
      properties:
        address:
          $ref: '#/components/schemas/AddressOutput'
        path:
          type: string
        before: {}
        after: {}
        description:
          type: string
        disruption:
          $ref: '#/components/schemas/Disruption'
      required:
        - path
        - description
        - disruption
      additionalProperties: false
    FactOutput:
      type: object
      properties:
        label:
          type: string
        value:
          type: string
      required:
        - label
        - value
      additionalProperties: false
    FileOutput:
      type: object
      properties:
        path:
          type: string
        content:
          type: string
      required:
        - path
        - content
      additionalProperties: false
    PlanOutput:
      type: object
      properties:
        digest:
          type: string
        provider:
          type: string
        place:
          type: string
        intent:
          $ref: '#/components/schemas/Intent'
        externalId:
          type: string
        owner:
          type: string
        environment:
          $ref: '#/components/schemas/Environment'
        findings:
          type: array
          items:
            $ref: '#/components/schemas/FindingOutput'
        facts:
          type: array
          items:
            $ref: '#/components/schemas/FactOutput'
        changes:
          type: array
          items:
            $ref: '#/components/schemas/ChangeOutput'
        disruption:
          $ref: '#/components/schemas/Disruption'
        unmodelled:
          type: array
          items:
            type: string
        files:
          type: array
          items:
            $ref: '#/components/schemas/FileOutput'
        resources:
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: array
            items:
              type: object
              properties:
                title:
                  type: string
                detail:
                  type: string
                isTemporary:
                  type: boolean
              required:
                - title
                - isTemporary
              additionalProperties: false
        steps:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              title:
                type: string
              needed:
                type: boolean
            required:
              - id
              - title
              - needed
            additionalProperties: false
        size:
          $ref: '#/components/schemas/SizeOutput'
        dependents:
          type: array
          items:
            type: string
        cost:
          $ref: '#/components/schemas/CostOutput'
        budgets:
          type: array
          items:
            $ref: '#/components/schemas/BudgetLineOutput'
        policy:
          $ref: '#/components/schemas/PolicyDecisionOutput'
        reviews:
          type: array
          items:
            $ref: '#/components/schemas/ReviewOutput'
      required:
        - digest
        - provider
        - place
        - intent
        - environment
        - findings
        - facts
        - changes
        - disruption
        - unmodelled
        - files
        - steps
        - cost
        - budgets
        - policy
        - reviews
      additionalProperties: false
    SizeOutput:
      type: object
      properties:
        nodes:
          type: object
          properties:
            min:
              type: number
            max:
              type: number
          required:
            - min
            - max
          additionalProperties: false
        cpus:
          type: object
          properties:
            min:
              type: number
            max:
              type: number
          required:
            - min
            - max
          additionalProperties: false
        memoryGiB:
          type: object
          properties:
            min:
              type: number
            max:
              type: number
          required:
            - min
            - max
          additionalProperties: false
      required:
        - nodes
      additionalProperties: false
    MatchedRuleOutput:
      type: object
      properties:
        name:
          type: string
        effect:
          type: string
          enum:
            - deny
            - warn
            - approve
            - review
            - failed
        message:
          type: string
      required:
        - name
        - effect
      additionalProperties: false
    PolicyDecisionOutput:
      type: object
      properties:
        outcome:
          type: string
          enum:
            - denied
            - automatic
            - review
        environment:
          $ref: '#/components/schemas/Environment'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/MatchedRuleOutput'
        neverAutomatic:
          type: array
          items:
            type: string
        version:
          type: string
      required:
        - outcome
        - environment
        - rules
        - neverAutomatic
        - version
      additionalProperties: false
    ReviewOutput:
      type: object
      properties:
        groups:
          type: array
          items:
            type: string
        votes:
          type: number
        rule:
          type: string
        people:
          type: array
          items:
            type: string
      required:
        - groups
        - votes
      additionalProperties: false
    ConfirmationOutput:
      type: object
      properties:
        stepId:
          type: string
        statement:
          type: string
      required:
        - stepId
        - statement
      additionalProperties: false
    EmergencyOutput:
      type: object
      properties:
        by:
          type: string
        reason:
          type: string
        at:
          type: string
        review:
          type: object
          properties:
            by:
              type: string
            comment:
              type: string
            at:
              type: string
          required:
            - by
            - comment
            - at
          additionalProperties: false
      required:
        - by
        - reason
        - at
      additionalProperties: false
    LogLineOutput:
      type: object
      properties:
        id:
          type: number
        at:
          type: string
        level:
          type: string
          enum:
            - info
            - warn
            - error
        message:
          type: string
      required:
        - id
        - at
        - level
        - message
      additionalProperties: false
    RequestStepOutput:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        state:
          $ref: '#/components/schemas/StepState'
        startedAt:
          type: string
        finishedAt:
          type: string
        log:
          type: array
          items:
            $ref: '#/components/schemas/LogLineOutput'
      required:
        - id
        - title
        - state
        - log
      additionalProperties: false
    VoteOutput:
      type: object
      properties:
        voter:
          type: string
        decision:
          type: string
          enum:
            - approve
            - reject
        comment:
          type: string
        at:
          type: string
      required:
        - voter
        - decision
        - at
      additionalProperties: false
    VerdictOutput:
      type: object
      properties:
        allowed:
          type: boolean
        reason:
          type: string
      required:
        - allowed
      additionalProperties: false
    Caller:
      type: object
      properties:
        user:
          type: string
        groups:
          type: array
          items:
            type: string
        approver:
          type: boolean
      required:
        - user
        - groups
        - approver
      additionalProperties: false
    SpecChange:
      oneOf:
        - type: object
          properties:
            kind:
              type: string
              const: upgrade
            version:
              type: string
              minLength: 1
              maxLength: 253
          required:
            - kind
            - version
          additionalProperties: false
        - type: object
          properties:
            kind:
              type: string
              const: image
            name:
              type: string
              minLength: 1
              maxLength: 253
            version:
              type: string
              minLength: 1
              maxLength: 253
          required:
            - kind
            - name
            - version
          additionalProperties: false
        - type: object
          properties:
            kind:
              type: string
              const: maintenance
            begin:
              type: string
              pattern: ^([01]\d|2[0-3]):[0-5]\d$
            end:
              type: string
              pattern: ^([01]\d|2[0-3]):[0-5]\d$
          required:
            - kind
            - begin
            - end
          additionalProperties: false
        - type: object
          properties:
            kind:
              type: string
              const: hibernation
            schedules:
              maxItems: 20
              type: array
              items:
                type: object
                properties:
                  start:
                    type: string
                    minLength: 1
                    maxLength: 253
                  end:
                    type: string
                    minLength: 1
                    maxLength: 253
                  location:
                    type: string
                    minLength: 1
                    maxLength: 253
                additionalProperties: false
          required:
            - kind
            - schedules
          additionalProperties: false
      type: object
  securitySchemes:
    backstage:
      type: http
      scheme: bearer
